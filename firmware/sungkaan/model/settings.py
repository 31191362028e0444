"""What the menu and `sungkaan settings` set, and the board remembers from game to game."""

from sungkaan.compat import const

TYPE_CHECKING = const(False)  # its own, so that the compiler drops what it guards
if TYPE_CHECKING:
    from typing import Any

PERSON = const(0)  # any other seat holds the computer, at level 1 to 5 or ADAPTIVE
LEVELS = const(5)  # of speed, light, touch and the computer
ADAPTIVE = const(6)
SEATS = const(12)
UNLIMITED = const(255)  # hints

# Sungka as published rule sheets have it. Only the dictionary knows saka, so the congkak sheet has none.
NAMED_RULES: "dict[str, dict[str, Any]]" = {
    "usual": {},
    "anticlockwise": {"direction": "anticlockwise"},
    "congkak": {"hantuk": "always", "saka": False},
    "quick-end": {"ending": "row"},
    "loser-starts": {"next": "loser"},
}
RULE_SETS = ("usual", "anticlockwise", "congkak", "quick-end", "loser-starts", "own")
OWN_RULES = ("direction", "saka", "hantuk", "ending", "next")

_LEVEL = range(1, LEVELS + 1)
_YES_NO = (True, False)

# Every setting but the seats: its name, its default, and the values that it may be given.
TABLE: "tuple[tuple[str, Any, range | tuple[object, ...] | None], ...]" = (
    ("speed", 3, _LEVEL),
    ("light", 4, _LEVEL),
    ("touch", 3, _LEVEL),
    ("one_tap", False, _YES_NO),
    ("opening", "usual", ("usual", "turns", "together")),
    ("sound", True, _YES_NO),
    ("hints", UNLIMITED, range(UNLIMITED + 1)),  # for each player in each game
    ("hint_level", 3, _LEVEL),
    ("preview", "handful", ("none", "handful", "path")),
    ("rules", "usual", RULE_SETS),
    # The next five are the family's own rules. None is the game's.
    ("direction", None, ("clockwise", "anticlockwise")),
    ("saka", None, _YES_NO),
    ("hantuk", None, ("opposite", "both", "always")),
    ("ending", None, ("empty", "row")),
    ("next", None, ("winner", "loser")),
    ("rounds", 3, range(100)),  # of a match, under every set of rules; 0 is no limit
    ("finish", "brisk", ("brisk", "full")),
    ("stones", None, range(1, 19)),  # as many as the longest rows have room for
    ("played", False, _YES_NO),
    ("lessons", 0, range(1 << 30)),  # a bit for each game whose lessons have been finished
    ("puzzle", 0, range(1 << 16)),
    ("bookmarks", None, None),  # any group of fields: see bookmarks.py
)
_PROGRESS = const(("played", "lessons", "puzzle", "bookmarks"))


class Settings:
    """It has an attribute for each row of TABLE."""

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...
        def __setattr__(self, name: str, value: Any) -> None: ...

    def __init__(self) -> None:
        self.seats = bytearray(SEATS)
        self.filing: dict[str, Any] = {}  # the store's own notes, and what a later version will want back
        for name, default, _ in TABLE:
            setattr(self, name, default)

    def reset(self) -> None:
        """Everything but the progress through lessons and puzzles."""
        self.seats[:] = bytes(SEATS)
        for name, default, _ in TABLE:
            if name not in _PROGRESS:
                setattr(self, name, default)

    def update(self, values: "dict[str, Any]") -> None:
        """Take those of the values that a setting may have, and ignore the rest."""
        for name, _, choices in TABLE:
            if name in values and _is_one_of(values[name], choices):
                setattr(self, name, values[name])

    def copy(self) -> "Settings":
        twin = self.__class__()
        for name, _, _ in TABLE:
            setattr(twin, name, getattr(self, name))
        twin.seats[:] = self.seats
        twin.filing = self.filing
        return twin

    def differs_from(self, other: "Settings") -> bool:
        for name, _, _ in TABLE:
            if getattr(self, name) != getattr(other, name):
                return True
        return self.seats != other.seats

    def opens_together(self) -> bool:
        """Against the computer Sungka usually does: a strong player who starts alone wins in one turn."""
        if self.opening == "usual":
            return self.seats[0] != PERSON or self.seats[1] != PERSON
        return self.opening == "together"

    def set_opening(self, together: bool) -> None:
        self.opening = "usual"
        if together != self.opens_together():
            self.opening = "together" if together else "turns"

    def house_rules(self) -> "dict[str, Any]":
        """Arguments for Setup. The caller drops those that its game does not take."""
        if self.rules == "own":
            rules = {name: getattr(self, name) for name in OWN_RULES if getattr(self, name) is not None}
        else:
            rules = dict(NAMED_RULES[self.rules])
        if self.rounds:
            rules["rounds"] = self.rounds
        return rules


def _is_one_of(value: object, choices: "range | tuple[object, ...] | None") -> bool:
    if isinstance(choices, range):  # MicroPython's `in` would count through it
        return isinstance(value, int) and choices[0] <= value <= choices[-1]
    return value in choices if choices else isinstance(value, dict)
