"""One save: its format, its lock, its copies, and what is under way in it."""
