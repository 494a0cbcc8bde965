"""Pages that are filled in cell by cell, without the screen: what each cell takes and offers."""
