"""The computer player."""

from sungkaan.engine.thinker import LEVELS, Thinker

__all__ = ["LEVELS", "Thinker"]
