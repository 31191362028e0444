"""What the card and the page say of a board. The words are in sungkaan_sim.language."""

from collections.abc import Iterable

from sungkaan.board import Board
from sungkaan.model.settings import RULE_SETS
from sungkaan.rules import GAMES, Setup, variant
from sungkaan.screens.menu_items import menu_pads, playable_games
from sungkaan_sim.language import Words, language_for
from sungkaan_sim.language.rules import rules_in_force

ENGLISH = language_for("en").words


def title(game: str) -> str:
    return variant(game).title


def rules(setup: Setup) -> list[str]:
    return rules_in_force(setup, ENGLISH)


def menu(board: Board, words: Words = ENGLISH) -> dict[str, str]:
    """What each item of this board's menu does."""
    offered = menu_pads(board).values()
    return {item: text for item, text in _items(playable_games(board), words).items() if item in offered}


def seats(words: Words) -> str:
    return _sentence(words["menu"]["seats"])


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
SEATS = "Each lit home or store is a seat. " + seats(ENGLISH)
COINS = ENGLISH["lights"]["coins"]
SIGNS = [_sign(ENGLISH["signs"][sign], colour) for sign, colour in SIGN_COLOURS.items()]
