"""The five feature sets. Each answers the trick that defeats the one before it."""
