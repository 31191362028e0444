"""`sungkaan puzzles`: proves the board's puzzles, or makes a new book of them."""

import argparse
from pathlib import Path

from tqdm import tqdm

from sungkaan.learning.puzzle_book import BOOK
from sungkaan.learning.puzzles import exercise_from, lines_of
from sungkaan_tools.puzzles.making import GRADES, book_source, graded_lines, rules_by_book
from sungkaan_tools.puzzles.proof import flaw
from sungkaan_tools.support.errors import BadInput, Failure


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, metavar="FILE", help="make a book, as learning/puzzle_book.py is")
    parser.add_argument(
        "--seed", type=int, metavar="N", help="with --out: another seed gives others (default: 0)"
    )


def run(args: argparse.Namespace) -> None:
    if args.out is None:
        if args.seed is not None:
            raise BadInput("--seed makes new puzzles, so it needs --out FILE")
        _prove({name: lines_of(name) for name in BOOK})
        return
    count = sum(count for count, _ in GRADES.values())
    book = {
        name: list(tqdm(graded_lines(name, args.seed or 0), name, count, leave=False, disable=None))
        for name in rules_by_book()
    }
    _prove(book)
    try:
        args.out.write_text(book_source(book), encoding="utf-8")
    except OSError as error:
        raise BadInput(f"cannot write {args.out}: {error.strerror}") from None
    print(f"Wrote {args.out}")


def _prove(book: dict[str, list[str]]) -> None:
    rules = rules_by_book()
    for name, lines in book.items():
        print(f"{name:<15}{'position':<32}{'goal':>4}  answer")
        for number, line in enumerate(lines, 1):
            for game in rules[name]:
                if reason := flaw(exercise_from(line, game)):
                    raise Failure(f"puzzle {number} of the book {name} is unsound: {reason}")
            own, theirs, goal, answer = line.split()
            position = f"{' '.join(own)} (0) / {' '.join(theirs)} (0)"
            print(f"{number:<15}{position:<32}{goal:>4}  {' '.join(answer)}")
    count = sum(map(len, book.values()))
    print(f"Search proves all {count}, under every set of rules that they are offered with.")
    print("No turn banks more, and no other answer banks as much.")
