"""Attack rolls: one, several in an action, their odds, and what follows a hit."""
