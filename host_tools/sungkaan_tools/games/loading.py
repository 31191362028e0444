"""Turns a record into a board's save, which keeps the game that it replaces for undo."""

import tempfile
from collections.abc import Mapping
from pathlib import Path

from sungkaan.board import Board
from sungkaan.drivers.files import seal
from sungkaan.game import Game
from sungkaan.model.history import BY_COMPUTER, pages_for
from sungkaan.saves import GAME, Saves
from sungkaan.storage.game_files import LOG, filing_of, game_bytes, read_moves
from sungkaan_tools.games.notation import play_moves
from sungkaan_tools.games.records import Record


def is_part_of_a_save(name: str) -> bool:
    return name == GAME or (name.startswith(LOG) and name.removeprefix(LOG).isdigit())


def game_of(record: Record) -> Game:
    """Raises BadInput at an illegal move."""
    game = Game(record.setup)
    game.seats[: len(record.seats)] = record.seats
    for move in play_moves(record.setup, record.moves)[1]:
        if move.house is None or move.player is None:
            game.stop()
        else:
            game.lift(move.house, move.player)
        while game.position.is_moving():
            game.position.step()
    filing_of(game)["notes"] = record.notes() or None
    return game


def saved_game(board: Board, files: Mapping[str, bytes]) -> Game | None:
    """The game in these files, with its previous one. None if they hold none that the board can play."""
    with tempfile.TemporaryDirectory() as folder:  # a copy, since opening a save may set it aside
        for name, content in files.items():
            Path(folder, name).write_bytes(content)
        return Saves(board, folder).load_game()


def replace_game(game: Game, old: Game | None) -> None:
    """As on the board, a game that nobody began is not kept. Nor is one that `game` carries on."""
    game.previous = old if not old or (old.is_begun() and not _carries_on(game, old)) else old.previous
    if game.previous:
        game.floor = game.length  # so that the first undo brings it back


def save_of(game: Game) -> bytes:
    """One file that needs no log, so that writing it is a single step."""
    for each in game.with_previous():
        filing_of(each).update(log=0, logged=0)
    return seal(game_bytes(game.with_previous()))


def _carries_on(game: Game, old: Game) -> bool:
    return game.setup == old.setup and old.length > 0 and _moves(game).startswith(_moves(old) or b"\xff")


def _moves(game: Game) -> bytes:
    """Without who made each."""
    return bytes(move & ~BY_COMPUTER for move in read_moves(None, game, 0, pages_for(game.length)))
