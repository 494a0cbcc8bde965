"""The folder of saves: listing them, which follows which, and their campaigns."""
