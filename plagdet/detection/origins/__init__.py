"""Whose wording a match is, and how it is credited."""
