"""Labelled corpora, in any of their layouts."""
