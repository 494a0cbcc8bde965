"""The folder of saves: finding, listing and moving them, and their campaigns."""
