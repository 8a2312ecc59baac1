"""From a folder of the user's own texts to labelled pairs, and to an encoder for their field."""
