"""The `sungkaan` command and what it needs on a desktop."""
