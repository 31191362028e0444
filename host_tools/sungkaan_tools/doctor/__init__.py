"""Measures a board, and says in plain words what is wrong with it."""
