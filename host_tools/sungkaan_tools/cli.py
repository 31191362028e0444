"""The `sungkaan` command: picks a subcommand, and turns failures into one line."""

import argparse
import importlib
import io
import os
import signal
import sys
import threading
from collections.abc import Sequence
from typing import NoReturn

from sungkaan import VERSION
from sungkaan.rules.admission import UnfitGame
from sungkaan_tools.support.errors import BadInput, Failure
from sungkaan_tools.support.extras import missing_extra

COMMANDS = {
    # For players
    "sim": "play the board in a browser",
    "watch": "follow a board's game in a browser, or play on it from there",
    "load": "put a record on a board, to play on from there",
    "games": "copy finished games off a board",
    "replay": "play a record or a list of moves and print the board",
    "best": "print the computer's choice",
    "review": "judge each move of a game, and find those that decided it",
    "card": "make the card for players",
    "settings": "show, change or reset a board's settings",
    # For builders
    "flash": "install or update the firmware on a Pico",
    "doctor": "find what is wrong with a board",
    "hardware": "make cut files, the wiring diagram and the parts list",
    "pcb": "make the circuit boards' files for a board house",
    # For maintainers
    "perft": "count the positions at a depth",
    "puzzles": "make and prove the board's puzzles",
    "bench": "measure speed, memory and playing strength",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadInput(f"{message} (see '{self.prog} --help')")


def _parse(argv: Sequence[str]) -> argparse.Namespace:
    parser = _Parser(prog="sungkaan", description="Tools for Sungkaan, an LED mancala board.")
    parser.add_argument("--version", action="version", version=f"sungkaan {VERSION}")
    subparsers = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        subparser = subparsers.add_parser(name, help=summary, description=summary.capitalize() + ".")
        if argv and argv[0] == name:  # some commands import slow libraries
            module = importlib.import_module(f"sungkaan_tools.commands.{name}")
            module.configure(subparser)
            subparser.set_defaults(run=module.run, argv=list(argv))
    return parser.parse_args(argv)


def _run(argv: Sequence[str]) -> int:
    try:
        args = _parse(argv)
        return int(args.run(args) or 0)
    except ModuleNotFoundError as error:
        raise missing_extra(error) or error from None
    except UnfitGame as error:
        raise BadInput(str(error)) from None


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every console can print "Kâra"
    if threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it cleans up as Ctrl-C does
    try:
        return _run(sys.argv[1:] if argv is None else argv)
    except Failure as failure:
        print("sungkaan:", " ".join(str(failure).splitlines()), file=sys.stderr)
        return failure.exit_code
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return 130
