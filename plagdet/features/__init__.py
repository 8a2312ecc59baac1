"""The five feature sets."""
