"""Checks that run unchanged on CPython, on the unix port and on the chip."""
