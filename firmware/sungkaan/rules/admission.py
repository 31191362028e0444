"""Refuses a game that could not be played at all. Only a desktop asks, so a board is spared the code."""

from sungkaan.compat import TYPE_CHECKING, const
from sungkaan.rules import position as p

if TYPE_CHECKING:
    from typing import Any

_STATED = ("name", "title", "holes", "sizes", "menu_sizes")
_WRITTEN = ("_land", "reason_to_end")
_MOST_PLAYERS = const(12)


class UnfitGame(ValueError):
    pass


def admit(name: str, game: "Any") -> None:
    if fault := _fault_of_class(name, game) or _fault_of_sizes(game):
        raise UnfitGame(f"game {name!r} cannot be registered: {game.__name__} {fault}")


def _fault_of_class(name: str, game: "Any") -> str | None:
    if not issubclass(game, p.Position):
        return "must be a subclass of Position"
    for needed in _STATED + _WRITTEN + (("landing_rule",) if hasattr(game, "route") else ()):
        if not hasattr(game, needed):
            return f"has no {needed}"
    if game.name != name:
        return f"calls itself {game.name!r}"
    if game.shape not in ("rows", "circle") or game.size_option not in ("holes", "players"):
        return "must have the shape rows or circle, and the size_option holes or players"
    return None


def _fault_of_sizes(game: "Any") -> str | None:
    usual = getattr(game, game.size_option)
    if usual not in game.sizes or not set(game.menu_sizes) <= set(game.sizes):
        return f"must have its {game.size_option} and its menu_sizes among its sizes"
    for size in game.sizes:
        holes, players = (size, game.players) if game.size_option == "holes" else (game.holes, size)
        if not 2 <= players <= (2 if game.shape == "rows" else _MOST_PLAYERS):
            return f"has {players} players, but rows seat 2, and a circle 2 to {_MOST_PLAYERS}"
        most_holes = min(game.most_holes, p.TURN // players - 1)
        if not 1 <= holes <= most_holes:
            return f"has {holes} houses for each of {players} players, and can have 1 to {most_holes}"
        stones = players * holes * (game.stones or holes)
        if stones > p.MOST_STONES:
            return f"starts with {stones} stones, and the most is {p.MOST_STONES}"
    return None
