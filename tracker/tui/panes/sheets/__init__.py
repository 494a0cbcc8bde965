"""Sheets and other pages of cells, as rows of text."""
