"""From analysed documents to scored passages."""
