"""Where to look: close sentences, and word-for-word runs."""
