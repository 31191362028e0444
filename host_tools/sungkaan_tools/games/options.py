"""A game's options, which are both flags and a record's keys, and other flags that subcommands share."""

import argparse
import re
from collections.abc import Mapping
from typing import Any

from sungkaan.model.settings import ADAPTIVE, LEVELS, PERSON
from sungkaan.rules import GAMES, Setup, variant
from sungkaan.rules.options import HOUSE_RULES, MATCH_RULES, Refusal, one_of
from sungkaan.rules.record import word_for
from sungkaan_tools.games.notation import fold, game_name, parse_position, unquoted
from sungkaan_tools.support.errors import BadInput

_HOUSE_RULE_HELP = {
    "direction": "which way the stones go round",
    "saka": "whether the last house before home banks its stones",
    "hantuk": "what goes home: the stones opposite, the last stone with them, or that stone even alone",
    "ending": "end when every house is empty, or when one row is",
    "next": "who starts a match's next round",
    "rounds": "the most rounds in a match (default: no limit)",
    "finish": "brisk ends Kâra once it is decided, and oware at a repeated position (default: full)",
}
_VALUES = {"opening": ("turns", "together"), "match": (True, False), **dict(HOUSE_RULES)}
_NUMBERS = ("holes", "players", "stones", "first", "rounds")
_SYNONYMS = {"true": "yes", "on": "yes", "false": "no", "off": "no", "counterclockwise": "anticlockwise"}
SEAT_WORDS = {"person": PERSON, **{str(level): level for level in range(1, LEVELS + 1)}, "adaptive": ADAPTIVE}

GAME_OPTIONS = (
    "game",
    "holes",
    "players",
    "stones",
    "first",
    "opening",
    "match",
    *dict(HOUSE_RULES),
    "position",
)


class BadOption(BadInput):
    """Names the option at fault, so that a record can give its line."""

    def __init__(self, key: str, message: str) -> None:
        super().__init__(message)
        self.key = key


def add_game(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("the game")
    group.add_argument("--game", metavar="NAME", help=f"{', '.join(GAMES)} (default: {GAMES[0]})")
    group.add_argument("--holes", type=int, metavar="N", help=f"houses in a row ({_sizes('holes')})")
    group.add_argument("--players", type=int, metavar="N", help=f"how many play ({_sizes('players')})")
    group.add_argument("--stones", type=int, metavar="N", help="stones in each house at the start")
    group.add_argument("--first", type=int, metavar="PLAYER", help="who moves first (default: 1)")
    group.add_argument("--position", metavar="P", help='start from this, such as "0 3 1 (31) / 1 0 4 (28)"')
    group = parser.add_argument_group("options and house rules, mostly Sungka's (default: the game's own)")
    group.add_argument("--opening", metavar="turns|together", help="whether both players start at once")
    group.add_argument("--match", action="store_true", default=None, help="play rounds, with burnt houses")
    for rule, values in HOUSE_RULES:
        metavar = "N" if rule in _NUMBERS else "|".join(map(word_for, values))
        group.add_argument(f"--{rule}", metavar=metavar, help=_HOUSE_RULE_HELP[rule])


def add_layout(parser: argparse.ArgumentParser, default: str | None = "oval") -> None:
    parser.add_argument(
        "--layout", default=default, metavar="L", help="oval, matrix-8x32, round-N, or a TOML file"
    )


def names_a_game(args: argparse.Namespace) -> bool:
    return bool(flags(args))


def setup_from(args: argparse.Namespace) -> Setup:
    texts = flags(args)
    try:
        return read_setup(texts)
    except BadOption as error:
        if error.key in MATCH_RULES and _is_accepted({**texts, "match": "yes"}):
            raise BadOption(error.key, f"{error}; add --match") from None
        raise


def _is_accepted(texts: Mapping[str, str]) -> bool:
    try:
        read_setup(texts)
    except BadOption:
        return False
    return True


def read_setup(texts: Mapping[str, str]) -> Setup:
    """The setup that these options describe, each as a person typed it. Raises BadOption."""
    arguments = {key: _value(key, unquoted(fold(text))) for key, text in texts.items()}
    arguments["first"] = arguments.get("first", 1) - 1
    arguments["together"] = arguments.pop("opening", None) == "together"
    if rows := arguments.get("position"):
        for key, size in (("players", len(rows)), ("holes", len(rows[0]) - 1)):
            if arguments.setdefault(key, size) != size:
                raise BadOption(key, f"{key} is {arguments[key]}, but the position has {size}")
        arguments["position"] = b"".join(rows)
    try:
        return Setup(**arguments)
    except Refusal as refusal:
        key = "opening" if refusal.option == "together" else refusal.option
        if key in ("holes", "players") and key not in texts:
            raise BadOption("position", f"{refusal}, but the position has {arguments[key]}") from None
        raise BadOption(key, str(refusal)) from None
    except ValueError as error:
        raise BadOption("game", str(error)) from None


def read_seats(text: str, players: int) -> bytes:
    """From such as "person, 3". Those that it leaves out are people's."""
    words = re.split(r"[\s,;]+", unquoted(fold(text)).strip(",; "))
    if not set(words) <= set(SEAT_WORDS):
        each = f"each a person, a level 1 to {LEVELS} or adaptive"
        raise BadOption(
            "seats", f"seats must be a list such as person,3,adaptive: {each}; not {text.strip()[:40]!r}"
        )
    if len(words) > players:
        raise BadOption("seats", f"seats must name at most {players} players, not {len(words)}")
    return bytes(SEAT_WORDS[word] for word in words).ljust(players, bytes([PERSON]))


def flags(args: argparse.Namespace) -> dict[str, str]:
    """The game options that were given."""
    given = {key: getattr(args, key, None) for key in GAME_OPTIONS}
    return {key: word_for(value) for key, value in given.items() if value is not None}


def _value(key: str, text: str) -> Any:
    if key == "game":
        return game_name(text)[:40]
    if key == "position":
        try:
            return parse_position(text)
        except BadInput as error:
            raise BadOption(key, str(error)) from None
    found = repr(text[:20]) if text else "blank"
    if key in _NUMBERS:
        if not re.fullmatch("-?[0-9]{1,6}", text):
            raise BadOption(key, f"{key} must be a whole number, not {found}")
        return int(text)
    meanings = {word_for(value): value for value in _VALUES[key]}
    word = re.sub(r"[\s-]", "", text)
    word = _SYNONYMS.get(word, word)
    if word not in meanings:
        raise BadOption(key, f"{key} must be {one_of(list(meanings))}, not {found}")
    return meanings[word]


def _sizes(option: str) -> str:
    games = [game for game in map(variant, GAMES) if game.size_option == option and game.name == game.family]
    return "; ".join(f"{game.title} {one_of(game.sizes)}, default {getattr(game, option)}" for game in games)
