"""The TOML session file: the exported log, a prepared fight or a test case."""
