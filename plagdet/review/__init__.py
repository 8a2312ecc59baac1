"""A reviewer's decisions, the saved file, and hiding names."""
