"""Reads the puzzles that `sungkaan puzzles` made. Each asks for as many stones as one turn can bank."""

from sungkaan.board import Board
from sungkaan.compat import const
from sungkaan.learning.exercise import Exercise, with_pits
from sungkaan.learning.puzzle_book import BOOK, GAMES
from sungkaan.rules import Setup

HOLES = const(5)  # so that they fit every board with homes


def lines_of(book: str) -> list[str]:
    return BOOK[book].split("\n")[1:-1]


def exercise_from(line: str, game: Setup) -> Exercise:
    """A line has a digit for each house of the solver's and of the opponent's, the goal, and the answer."""
    own, theirs, goal, answer = line.split()
    pits = bytes([int(digit) for digit in own + "0" + theirs + "0"])
    return Exercise("puzzle", with_pits(game, pits), [int(digit) - 1 for digit in answer], int(goal))


def book_name(game: Setup) -> str:
    """A book holds under all the rules that agree on saka, and on whether hantuk takes the last stone."""
    return ("saka" if game.saka else "no-saka") + ("" if game.hantuk == "opposite" else "-both")


def book_for(board: Board, game: Setup) -> str | None:
    """The book that was proved under these rules, if there is one and it fits the board."""
    return book_name(game) if game.game in GAMES and HOLES in board.sizes(game.family) else None
