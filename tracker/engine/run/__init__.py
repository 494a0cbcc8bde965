"""One run of a request: its steps, what it asks and says, and what it leaves for the log."""
