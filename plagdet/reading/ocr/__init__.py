"""A picture of a page to its text. Only a parsing process imports this, and only for a picture."""
