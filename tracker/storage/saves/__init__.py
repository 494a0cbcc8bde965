"""One save: its format, its lock and its copies."""
