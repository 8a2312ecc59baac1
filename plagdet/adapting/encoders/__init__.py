"""Training an encoder on the user's own texts."""
