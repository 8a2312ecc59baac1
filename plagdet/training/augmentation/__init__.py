"""Training cases of kinds that corpora lack, made from those that they have."""
