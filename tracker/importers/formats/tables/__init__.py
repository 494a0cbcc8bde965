"""Tables with a row for each creature: text with separators, and Excel workbooks."""
