"""What a `Setup` may ask for, and why it is refused. A game in play has no need of this."""

from sungkaan.compat import TYPE_CHECKING
from sungkaan.rules.position import MOST_STONES as MOST_STONES
from sungkaan.rules.registry import GAMES

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

# (name, values), in the order of Setup's arguments. Each is also a flag, a record's key and a setting.
HOUSE_RULES: "tuple[tuple[str, Sequence[object]], ...]" = (
    ("direction", ("clockwise", "anticlockwise")),
    ("saka", (True, False)),
    ("hantuk", ("opposite", "both", "always")),
    ("ending", ("empty", "row")),
    ("next", ("winner", "loser")),
    ("rounds", range(1, 100)),
    ("finish", ("full", "brisk")),
)
MATCH_RULES = ("next", "rounds")


class Refusal(ValueError):
    option: str  # the argument of Setup that is at fault


def check(setup: "Any", given: "Sequence[str]") -> None:
    """Raises a Refusal for the first argument that is wrong. `given` names those that were not left out."""
    game = setup.variant
    fixed = "holes" if game.size_option == "players" else "players"
    _require(setup, fixed, getattr(setup, fixed) == getattr(game, fixed))
    _require(setup, game.size_option, setup.size() in game.sizes)
    _require(setup, "stones", 1 <= setup.stones <= most_stones(setup))
    _require(setup, "first", 0 <= setup.first < setup.players)
    for option in ("together", "match"):
        value = getattr(setup, option)
        _require(setup, option, not value or (option in game.options and not isinstance(value, str)))
    for rule, _ in HOUSE_RULES:
        if rule in given:
            applies = rule in game.options and (setup.match or rule not in MATCH_RULES)
            _require(setup, rule, applies and getattr(setup, rule) in _values_of(game, rule))
    if setup.position is not None:
        _require(setup, "position", not _fault_of_position(setup))


def most_stones(setup: "Any") -> int:
    """The most that `stones` could be. With a position it only sets a match's refills."""
    return MOST_STONES // int(setup.players if setup.position else setup.players * setup.holes)


def complaint(setup: "Any", option: str) -> str:
    """What is wrong with one of the setup's arguments."""
    if option == "position":
        return f"the position {_fault_of_position(setup)}"
    return f"game {setup.game!r} {_reason(setup, option)}"


def _values_of(game: "Any", rule: str) -> "Sequence[object]":
    values = dict(HOUSE_RULES)[rule]
    for name, barred in game.barred:
        if name == rule:
            values = [value for value in values if value != barred]
    return values


def _require(setup: "Any", option: str, is_right: bool) -> None:
    if not is_right:
        refusal = Refusal(complaint(setup, option))
        refusal.option = option
        raise refusal


def _fault_of_position(setup: "Any") -> str | None:
    """Why no game can start from the setup's position, if none can."""
    pits = setup.position or b""
    if len(pits) != setup.players * (setup.holes + 1):
        return f"must give {setup.holes} houses and a store for each of {setup.players} players"
    if sum(pits) > MOST_STONES:
        return f"has {sum(pits)} stones, and the most is {MOST_STONES}"
    if setup.match and sum(pits) < 2 * setup.stones:
        return f"has {sum(pits)} stones, and a match needs enough for two houses of {setup.stones}"
    start = setup.start()
    if start.reason_to_end():
        return "is of a game that is already over"
    for player in range(setup.players):
        if start.may_choose(player) and not start.legal_moves(player):
            return f"gives player {player + 1}, who is to move, no move"
    return None


def one_of(values: "Sequence[object]") -> str:
    """Such as "5 or 7", "2 to 12" or "opposite, both or always"."""
    first, last = values[0], values[-1]
    if len(values) == 1:
        return str(first)
    if len(values) > 2 and isinstance(first, int) and last == first + len(values) - 1:
        return f"{first} to {last}"
    return ", ".join(str(value) for value in values[:-1]) + f" or {last}"


def _reason(setup: "Any", option: str) -> str:
    game = setup.variant
    if option == "game":
        return "is not one of " + ", ".join(GAMES)
    if option == "players":
        return f"takes {one_of(game.sizes) if game.size_option == option else game.players} players"
    if option == "holes":
        holes = (
            f"{one_of(game.sizes)} holes" if game.size_option == option else f"{game.holes} holes a player"
        )
        return "has " + holes
    if option == "stones":
        return f"takes 1 to {most_stones(setup)} stones a house at this size"
    if option == "first":
        return f"needs a first player from 1 to {setup.players}"
    if option in ("together", "match"):
        if option in game.options:
            return f"takes {option} True or False, not {getattr(setup, option)!r}"
        return "has no simultaneous opening or match"
    return _reason_against_house_rule(setup, option)


def _reason_against_house_rule(setup: "Any", rule: str) -> str:
    if rule not in setup.variant.options:
        return f"has no house rule {rule!r}"
    value, values = getattr(setup, rule), _values_of(setup.variant, rule)
    if value not in values:
        return f"takes {rule} {one_of(values)}, not {value!r}"
    return f"takes {rule!r} only in a match"
