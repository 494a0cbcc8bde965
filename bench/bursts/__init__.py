"""The bursts of keys that `bench.kills` cuts short, each with what must outlast that."""
