"""A stat block's text, read into what its abilities do."""
