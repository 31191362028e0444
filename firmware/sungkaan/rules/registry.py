"""The list of games. Each is imported when it is first asked for, so a board holds only what it plays."""

import sys

from sungkaan.rules.position import Position

# (name, module in this package, class). Old saves and the menu number the games, so only add to the end.
_REGISTRY = (
    ("sungka", "sungka", "Sungka"),
    ("sungka-modern", "sungka", "ModernSungka"),
    ("kara", "kara", "Kara"),
    ("kara-davies", "kara", "DaviesKara"),
    ("kalah", "kalah", "Kalah"),
    ("oware", "oware", "Oware"),
)

GAMES = tuple(entry[0] for entry in _REGISTRY)


def variant(name: str) -> type[Position]:
    """The class that describes this game and plays it. An unknown or unfit game raises ValueError."""
    if name not in GAMES:
        raise ValueError(f"game {name!r} is not one of {', '.join(GAMES)}")
    _, module, class_name = _REGISTRY[GAMES.index(name)]
    found: type[Position] = getattr(__import__("sungkaan.rules." + module, None, None, ["*"]), class_name)
    if sys.implementation.name != "micropython":  # a board's games were checked as they were flashed
        from sungkaan.rules.admission import admit

        admit(name, found)
    if found.family != name and not (found.family and set(found.sizes) <= set(variant(found.family).sizes)):
        found.family = name  # it needs places of its own on a board
    return found
