"""A command's game comes from a record, or from flags."""

import argparse
from dataclasses import replace
from pathlib import Path

from sungkaan_tools.games import options
from sungkaan_tools.games.notation import parse_moves
from sungkaan_tools.games.records import Record, read_record
from sungkaan_tools.support.errors import BadInput


def add_file(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a game record")


def add_seats(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seats", metavar="S", help="who plays, such as person,3 or person,adaptive")


def record_from(args: argparse.Namespace) -> Record | None:
    """None if neither names a game."""
    moves = getattr(args, "moves", None)
    has_flags = options.names_a_game(args) or moves is not None
    if getattr(args, "file", None) is None:
        record = Record(options.setup_from(args), parse_moves(moves or "")) if has_flags else None
    elif has_flags:
        others = "--game and --moves" if hasattr(args, "moves") else "--game and its options"
        raise BadInput(f"give a record FILE, or {others}, but not both")
    else:
        record = read_record(args.file)
    if record and getattr(args, "seats", None) is not None:
        return replace(record, seats=options.read_seats(args.seats, record.setup.players))
    return record
