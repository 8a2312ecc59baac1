"""Vectors for words and sentences."""
