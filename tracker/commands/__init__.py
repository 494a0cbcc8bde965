"""Each command, declared once, and the session that runs them. No screen is needed."""
