"""Finds puzzles among random positions, and writes the book that the firmware reads."""

import random
from collections import defaultdict
from collections.abc import Iterator
from itertools import product

from sungkaan.board import RING_LEDS
from sungkaan.learning.puzzles import HOLES, book_name, exercise_from
from sungkaan.rules import Setup
from sungkaan.rules.options import HOUSE_RULES
from sungkaan_tools.puzzles.proof import flaw, turns

# How many puzzles have an answer of each length, and the most stones that one of their houses holds.
GRADES = {1: (10, 4), 2: (10, 5), 3: (8, 5), 4: (6, 6), 5: (4, 7), 6: (2, 7)}
GAMES = ("sungka", "sungka-modern")  # without relays, one turn has little to puzzle over

_RULES_OF_A_TURN = ("saka", "hantuk", "ending")
_LEAST_GOAL = 3
_MOST_GOAL = RING_LEDS  # the home shows it as a dot a stone
_HEADING = (
    '''"""The puzzles, easiest first. Made by `sungkaan puzzles`; `learning.puzzles` reads a line."""\n'''
)


def rules_by_book() -> dict[str, list[Setup]]:
    """Each book's name, and every game and set of house rules under which the board offers it."""
    books = defaultdict(list)
    choices = [dict(HOUSE_RULES)[rule] for rule in _RULES_OF_A_TURN]
    for game, values in product(GAMES, product(*choices)):
        setup = Setup(game).replace(**dict(zip(_RULES_OF_A_TURN, values, strict=True)))
        books[book_name(setup)].append(setup)
    return dict(books)


def graded_lines(book: str, seed: int) -> Iterator[str]:
    """By the length of the answer, and within that by the chance of hitting on it at random."""
    chance = random.Random(f"{book} {seed}")
    game, *others = rules_by_book()[book]
    for moves, (count, most_stones) in GRADES.items():
        found: dict[str, tuple[float, str]] = {}  # by goal and answer, so that no two are alike
        while len(found) < count:
            own, theirs = (_random_row(chance, most_stones) for _ in range(2))
            if puzzle := _puzzle(game, own, theirs, moves):
                solution, luck = puzzle
                line = f"{own} {theirs} {solution}"
                if not any(flaw(exercise_from(line, other)) for other in others):
                    found[solution] = luck, line
        yield from (line for _, line in sorted(found.values(), reverse=True))


def book_source(lines: dict[str, list[str]]) -> str:
    games = ", ".join(f'"{game}"' for game in GAMES)
    pages = "".join(f'    "{book}": """\n{chr(10).join(page)}\n""",\n' for book, page in lines.items())
    return f"{_HEADING}\nGAMES = ({games})\nBOOK = {{\n{pages}}}\n"


def _random_row(chance: random.Random, most_stones: int) -> str:
    """At least two houses hold stones, so that there is a choice."""
    row = [0] * HOLES
    for house in chance.sample(range(HOLES), chance.randint(2, HOLES - 1)):
        row[house] = chance.randint(1, most_stones)
    return "".join(map(str, row))


def _puzzle(game: Setup, own: str, theirs: str, moves: int) -> tuple[str, float] | None:
    """The goal and the answer, and its chance, if the best turn has one answer and it is of this length."""
    every_turn = list(turns(exercise_from(f"{own} {theirs} 0 1", game).setup.start()))
    goal = max(turn.banked[-1] for turn in every_turn)
    best = [turn for turn in every_turn if turn.banked[-1] == goal]
    answer, *others = {turn.moves_to_bank(goal) for turn in best}
    if others or len(answer) != moves or not _LEAST_GOAL <= goal <= _MOST_GOAL:
        return None
    houses = "".join(str(house + 1) for house in answer)
    return f"{goal:2} {houses}", sum(turn.chance for turn in best)
