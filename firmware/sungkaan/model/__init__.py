"""What the board knows: the game, the game before it, and the settings. It knows nothing of files."""
