"""What the GM, the players and a log entry show, as plain data for every screen and export."""

EXPORT_FORMATS = ("md", "csv", "json")
