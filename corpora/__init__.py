"""Sample texts, installed with the package."""
