"""Labelled pairs made from unlabelled texts."""
