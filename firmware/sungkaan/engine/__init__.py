"""The computer player."""

from sungkaan.compat import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import Any


def __getattr__(name: str) -> "Any":
    """Only what is asked for is loaded, so the tables can be made without the search."""
    if name in ("ADAPTIVE", "LEVELS", "Thinker", "new_opinion"):
        return getattr(__getattr__("thinker"), name)
    try:
        return __import__("sungkaan.engine." + name, None, None, ["*"])
    except ImportError:
        raise AttributeError(name)
