"""Documents, and the words, sentences and spans that point into them."""
