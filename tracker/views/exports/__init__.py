"""The log going out: one fight or a whole campaign, as Markdown, CSV or JSON."""
