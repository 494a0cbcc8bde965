"""Attack rolls: one, several in an action, and what follows a hit."""
