"""A sheet as plain data: its cells, in the blocks that its pack lays out."""
