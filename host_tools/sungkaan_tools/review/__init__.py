"""Judges every move of a game, for `sungkaan review` and for the page."""
