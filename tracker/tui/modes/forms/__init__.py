"""Pages that are filled in cell by cell: a sheet, or one of the game's tables."""
