"""What players are told, on the printed card and beside the simulator. The words are in languages/."""

import inspect
import re
from collections.abc import Iterable

from sungkaan.board import Board
from sungkaan.model.settings import RULE_SETS
from sungkaan.rules import GAMES, Setup, variant
from sungkaan.rules.record import word_for
from sungkaan.screens.menu_items import menu_pads, playable_games
from sungkaan_tools.manual.language import Words, load_language

ENGLISH = load_language()


def title(game: str) -> str:
    return variant(game).title


def rules(setup: Setup, language: str = "en") -> list[str]:
    """A paragraph for each rule in force, with those of its opening and its match."""
    words = ENGLISH if language == "en" else load_language(language)
    return game_rules(setup, words) + option_rules(setup, words)


def game_rules(setup: Setup, words: Words) -> list[str]:
    """A game that has no text of its own is described by its class's docstring."""
    for games, lines in words["rules"].items():
        if setup.game in games.split():
            direction = words["words"][setup.direction]
            return [text.format(direction=direction) for key, text in lines.items() if _applies(key, setup)]
    return re.split(r"(?<=\.) ", " ".join((inspect.getdoc(setup.variant) or "").split()))


def option_rules(setup: Setup, words: Words) -> list[str]:
    keys = ["together"] if setup.together else []
    if setup.match:
        keys += ["match", f"next-{setup.next}", *(["rounds"] if setup.rounds else []), "held", "standing"]
    return [words["options"][key].format(rounds=setup.rounds) for key in keys]


def menu(board: Board, words: Words = ENGLISH) -> dict[str, str]:
    """What each item of this board's menu does."""
    offered = menu_pads(board).values()
    return {item: text for item, text in _items(playable_games(board), words).items() if item in offered}


def _applies(key: str, setup: Setup) -> bool:
    """A key such as "take if hantuk=both"."""
    option, _, value = key.partition(" if ")[2].partition("=")
    return not option or word_for(getattr(setup, option)) == value


def _items(games: Iterable[str], words: Words) -> dict[str, str]:
    rule_sets = (words["rule_sets"].get(name, name) for name in RULE_SETS)
    lists = {"games": _numbered(map(title, games)), "rule_sets": _numbered(rule_sets)}
    return {item: text.format(**lists) for item, text in words["items"].items()}


def _numbered(names: Iterable[str]) -> str:
    return ", ".join(f"{number}\N{NO-BREAK SPACE}{name}" for number, name in enumerate(names, 1))


def _sentence(line: str) -> str:
    """What follows a line's bold opening, able to stand alone."""
    rest = line.partition(": ")[2]
    return rest[0].upper() + rest[1:]


def _sign(line: str, colour: str) -> tuple[str, str, str]:
    look, _, meaning = line.partition(": ")
    return colour, look, meaning


SIGN_COLOURS = {
    "turn": "green",
    "hand": "cyan",
    "capture": "red",
    "refusal": "red",
    "winner": "green",
    "rounds": "red",
}

# In English, with each game's own rules.
TITLES = {game: title(game) for game in GAMES}
RULES = {game: tuple(rules(Setup(game))) for game in GAMES}
DIFFERENCES = {
    "sungka-modern": "No sáka, and a hantuk takes your last stone too.",
    "kara-davies": "You eat every opponent's house of 2, 4 or 6, sown into or not.",
}
TOGETHER = _sentence(ENGLISH["options"]["together"])
MATCH = _sentence(ENGLISH["options"]["match"])
WINNING = ENGLISH["play"]["winning"]
MOVING = f"{_sentence(ENGLISH['play']['moving'])} {ENGLISH['menu']['skip'].replace(':', ',')}"
MENU = _items(GAMES, ENGLISH)
SEATS = "Each lit home or store is a seat. " + _sentence(ENGLISH["menu"]["seats"])
COINS = ENGLISH["lights"]["coins"]
SIGNS = [_sign(ENGLISH["signs"][sign], colour) for sign, colour in SIGN_COLOURS.items()]
