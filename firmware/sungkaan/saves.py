"""What the board keeps in its files: the game, the settings, the wiring, finished games and crashes."""

import io
import sys

from sungkaan import VERSION
from sungkaan.board import SENSOR_CHANNELS, Board
from sungkaan.compat import const
from sungkaan.drivers.files import Files, seal
from sungkaan.game import Game
from sungkaan.settings import Settings

GAME = "game.sav"
SETTINGS = "settings.sav"
CALIBRATION = "calibration.sav"
CRASH_LOG = "crash.log"

RECORDS_KEPT = const(50)
CRASH_LOG_BYTES = const(2048)


class Saves:
    """No method raises OSError: play goes on in memory, and `failing` says so."""

    def __init__(self, board: Board, root: str) -> None:
        self._board = board
        self._files = Files(root)
        self.failing = False

    def load_settings(self) -> Settings:
        return self._files.load(SETTINGS, Settings.from_bytes) or Settings()

    def save_settings(self, settings: Settings) -> None:
        settings.unsaved = False
        self._write(SETTINGS, seal(settings.to_bytes()))

    def load_game(self) -> Game | None:
        game = self._files.load(GAME, self._parse_game)
        if game and game.position.is_over():
            game.unsaved = not self._has_record(game)  # the power failed between the save and the record
        return game

    def save_game(self, game: Game) -> None:
        game.unsaved = False
        over = game.position.is_over()
        if over and not game.number:
            # The number is saved first, so that undoing the end, or a power cut, never makes a second record.
            game.number = max(self._record_numbers() or [0]) + 1
        if self._write(GAME, seal(game.to_bytes())) and over:
            self._keep_record(game)

    def spare_game_and_settings(self) -> None:
        """We are starting afresh, as these may be what crashes us. Nothing may overwrite them."""
        self._files.protect(GAME)
        self._files.protect(SETTINGS)

    def load_calibration(self) -> None:
        self._files.load(CALIBRATION, self._apply_calibration)

    def save_calibration(self) -> None:
        self._write(CALIBRATION, seal(self._board.ring_turns + self._board.pad_inputs))

    def log_crash(self, error: Exception) -> None:
        text = io.StringIO()
        text.write(f"--- sungkaan {VERSION}\n")
        if hasattr(sys, "print_exception"):
            sys.print_exception(error, text)
        else:
            text.write("".join(__import__("traceback").format_exception(error)))
        self._write(CRASH_LOG, (self.crash_log() + text.getvalue().encode())[-CRASH_LOG_BYTES:])

    def crash_log(self) -> bytes:
        try:
            return self._files.read(CRASH_LOG, CRASH_LOG_BYTES)
        except OSError:
            return b""

    def _parse_game(self, saved: bytes) -> Game:
        game = Game.from_bytes(saved)
        self._board.seating(game.setup)  # raises if the layout has changed and has no room for it
        return game

    def _apply_calibration(self, saved: bytes) -> None:
        board = self._board
        turns, inputs = saved[: board.rings], saved[board.rings :]
        if len(inputs) != len(board.pad_inputs) or max(inputs) >= SENSOR_CHANNELS * len(board.sensors):
            raise ValueError("made for another layout")
        if max(turns) > 23:
            raise ValueError("bad ring turn")
        board.ring_turns = turns
        board.pad_inputs = inputs

    def _record_numbers(self) -> list[int]:
        names = self._files.names("games")
        return sorted(int(name[:-4]) for name in names if name.endswith(".txt") and name[:-4].isdigit())

    def _has_record(self, game: Game) -> bool:
        record = game.record().encode()
        try:
            return self._files.read(_record_name(game.number), len(record) + 1) == record
        except OSError:
            return False

    def _keep_record(self, game: Game) -> None:
        if self._write(_record_name(game.number), game.record().encode()):
            for number in self._record_numbers()[:-RECORDS_KEPT]:
                try:
                    self._files.remove(_record_name(number))
                except OSError:
                    self.failing = True

    def _write(self, name: str, content: bytes) -> bool:
        try:
            self._files.write(name, content)
            self.failing = False
        except OSError:
            self.failing = True
        return not self.failing


def _record_name(number: int) -> str:
    return f"games/{number:06d}.txt"
