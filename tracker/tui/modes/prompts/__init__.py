"""What a key asks for: a line, a pick from a list, a form, or a look at a paste."""
