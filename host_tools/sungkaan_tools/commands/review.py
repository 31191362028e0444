"""`sungkaan review`: what each move of a game cost, and which moves decided it."""

import argparse
import json
import sys
from dataclasses import asdict

from tqdm import tqdm

from sungkaan_tools.games import options, sources
from sungkaan_tools.games.notation import describe, play_moves
from sungkaan_tools.review import terminal
from sungkaan_tools.review.budget import add_budget
from sungkaan_tools.review.verdicts import review
from sungkaan_tools.support.errors import BadInput


def configure(parser: argparse.ArgumentParser) -> None:
    sources.add_file(parser)
    options.add_game(parser)
    parser.add_argument("--moves", metavar="M", help='in place of a FILE, such as "1 7 4"')
    add_budget(parser, "the work to spend on each move")
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(args: argparse.Namespace) -> None:
    if (record := sources.record_from(args)) is None:
        raise BadInput('give a record FILE, or a game such as --game sungka --moves "1 7 4"')
    end, _ = play_moves(record.setup, record.moves)  # so that no progress comes before a refusal
    with tqdm(
        total=100,
        bar_format="Reviewing {percentage:3.0f}% |{bar:30}| {elapsed}",
        leave=False,
        mininterval=0.1 if sys.stderr.isatty() else 5,
        miniters=1,
    ) as bar:
        found = review(record, args.budget, lambda share: bar.update(int(100 * share) - bar.n))
    if not args.json:
        print(terminal.text(found))
        return
    state = describe(end)
    answer = {
        "moves": [asdict(move) for move in found.moves],
        "deciding": [move.number for move in found.deciding()],
        "stores": state["stores"],
        "winners": state["winners"],
        "ending": end.ending(),
    }
    print(json.dumps(answer))
