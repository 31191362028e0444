"""`sungkaan load`: puts a record on a board, to be played on from there."""

import argparse
from pathlib import Path

from sungkaan.board import Board
from sungkaan.saves import GAME
from sungkaan_tools.device.install import require_firmware
from sungkaan_tools.device.link import BoardError, visit
from sungkaan_tools.games import loading, sources
from sungkaan_tools.support.errors import BadInput, Failure

_DRAFT = "draft"  # the firmware clears it away, should the power be cut


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a game record")
    sources.add_seats(parser)
    parser.add_argument("--device", metavar="D", help="the Pico's serial port (default: the one attached)")


def run(args: argparse.Namespace) -> None:
    record = sources.record_from(args)
    assert record
    game = loading.game_of(record)  # before a game is interrupted for it
    with visit(args.device) as link:
        board = Board(**require_firmware(link))
        try:
            board.seating(record.setup)
        except ValueError as error:
            raise BadInput(f"the board's {error}") from None
        link.exec("from sungkaan.drivers.files import Files\nmake_folder('/data')\nfiles=Files('/data')")
        names = filter(loading.is_part_of_a_save, link.eval("files.names()"))
        files = {name: link.get(f"/data/{name}") for name in names}
        old = loading.saved_game(board, files)
        loading.replace_game(game, old)
        if old is None:  # whatever is there, and cannot be read, is set aside
            link.exec(f"files.protect({GAME!r})")
        try:
            link.put(f"/data/{_DRAFT}", loading.save_of(game))
            link.exec(f"files.rename({_DRAFT!r},{GAME!r})")
        except BoardError as error:
            raise Failure(f"the board kept its own game: {error.cause}") from None
    undo = " Tap undo to bring back the game that it replaced." if game.previous else ""
    print(f"The board has {record.setup.variant.title} after move {game.length}.{undo}")
