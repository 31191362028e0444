"""The suites of `sungkaan bench`."""
