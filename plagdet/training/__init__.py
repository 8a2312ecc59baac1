"""Corpora, fitting and measuring."""
