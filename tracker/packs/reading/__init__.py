"""From TOML to a Pack: merging, loading, and checking with every mistake named."""
