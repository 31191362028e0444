"""The simulator in a browser. This part needs CPython."""
