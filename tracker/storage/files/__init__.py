"""Any file: its name, its text, and reading and writing it safely."""
