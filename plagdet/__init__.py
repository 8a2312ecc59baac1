"""Find copied and reworded passages, on your own computer."""
