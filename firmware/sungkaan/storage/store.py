"""Saves whatever has changed. Nobody tells it: it compares the model with what it last saw."""

import io
import sys

from sungkaan import VERSION
from sungkaan.board import Board
from sungkaan.compat import TYPE_CHECKING, const
from sungkaan.drivers.files import Files, seal
from sungkaan.model.settings import TABLE, Settings
from sungkaan.storage import fields
from sungkaan.storage.game_files import GameFiles, filing_of

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from sungkaan.drivers.files import OpenFile
    from sungkaan.model.game import Game
    from sungkaan.model.session import Session
    from sungkaan.storage.fields import Fields

SETTINGS = const("settings.sav")
CALIBRATION = const("calibration.sav")
CRASH_LOG = const("crash.log")
CRASH_LOG_BYTES = const(2048)

# A bit for each thing to save
GAME_PART = const(1)
SETTINGS_PART = const(2)
CALIBRATION_PART = const(4)
RECORD_PART = const(8)

_LOOK_MS = const(100)  # between two comparisons of the settings
_FIRST_RETRY_MS = const(1000)
_LAST_RETRY_MS = const(64_000)  # each try on a full flash may cost an erase


def settings_bytes(settings: Settings) -> bytes:
    saved = dict(settings.filing, seats=settings.seats)
    for name, _, _ in TABLE:
        saved[name] = getattr(settings, name)
    return fields.pack(saved)


class Store:
    """When a write fails, play goes on in memory, and the write is tried again until it succeeds."""

    tries_for_room = 30  # a frame each; a long answer over USB holds its memory until it has gone

    def __init__(self, board: Board, root: str, open_file: "OpenFile | None" = None) -> None:
        self.board = board
        self.files = Files(root, open_file)
        self.game_files = GameFiles(self.files, board.name)
        sensors = bytes(number for sensor in board.sensors for number in sensor)
        # `wiring` is as the layout has it, before any calibration corrects it.
        wiring = sensors + board.pad_inputs + board.ring_turns + board.chain_id.encode()
        self.calibration: Fields = {"wiring": wiring}
        self.session: Session | None = None
        self.writes = self.due = self._failed = self._look_in_ms = self._retry_in_ms = self._revision = 0
        self._retry_ms, self._tries = _FIRST_RETRY_MS, 0
        self._record: Iterator[bool] | None = None
        self._recording: tuple[Game, int] | None = None  # whose it is, and at which revision
        self._parts = (  # the greater loss first
            (GAME_PART, self._save_game),
            (SETTINGS_PART, self._save_settings),
            (CALIBRATION_PART, self.save_wiring),
            (RECORD_PART, self._save_record),
        )

    @property
    def failing(self) -> bool:
        return self._failed != 0

    def follow(self, session: "Session") -> None:
        """Take it to be saved as it stands, but for the parts that are `due`."""
        self.session = session
        self._game, self._revision = session.game, session.game.revision
        self._settings = session.settings.copy()
        self._note_wiring()
        self._record = None

    def update(self, elapsed_ms: int) -> None:
        self._look_in_ms = max(0, self._look_in_ms - elapsed_ms)
        if self._retry_in_ms > 0:
            self._retry_in_ms -= elapsed_ms
            if self._retry_in_ms <= 0:
                self.retry()

    def retry(self) -> None:
        """Look for changes, and try again what has failed, without the usual wait."""
        self.due |= self._failed
        self._look_in_ms = 0

    def is_due(self) -> bool:
        """Whether `work` has anything to do."""
        session, board = self.session, self.board
        if session is None:
            return False
        if session.game is not self._game or session.game.revision != self._revision:
            self._game, self._revision = session.game, session.game.revision
            self.due |= GAME_PART
            self._look_in_ms = 0
        if self._look_in_ms == 0 and not self.due & SETTINGS_PART:
            self._look_in_ms = _LOOK_MS
            if session.settings.differs_from(self._settings):
                self.due |= SETTINGS_PART
            if session.settings.seats != self._settings.seats:  # they are the game's too
                self.due |= GAME_PART
            leds_moved = board.ring_turns != self._ring_turns or board.panel != self._panel
            if leds_moved or board.pad_inputs != self._pad_inputs:
                self._note_wiring()
                self.due |= CALIBRATION_PART
        return self.due != 0

    def work(self) -> bool:
        """Make one write. False if there was none to make."""
        if not self.is_due():
            return False
        for part, save in self._parts:
            if self.due & part:
                self.write(part, save)
                break
        return True

    def write(self, part: int, save: "Callable[[], None]") -> None:
        """`save` marks the part `due` again while there is more."""
        self.due &= ~part
        self.writes += 1
        try:
            save()
            self._tries = 0
            if not self.due & part:
                self._failed &= ~part
        except (OSError, MemoryError) as error:
            self._record = None
            if isinstance(error, MemoryError) and self._tries < self.tries_for_room:
                self._tries += 1
                self.due |= part
                return
            wait_ms = 2 * self._retry_ms if self._failed & part else _FIRST_RETRY_MS
            self._retry_in_ms = self._retry_ms = min(wait_ms, _LAST_RETRY_MS)
            self._failed |= part

    def save_wiring(self) -> None:
        board = self.board
        self.calibration.update(ring_turns=board.ring_turns, pad_inputs=board.pad_inputs)
        self.calibration["panel"] = board.panel[2] if board.panel else None
        self.files.write(CALIBRATION, seal(fields.pack(self.calibration)))

    def log_crash(self, error: Exception) -> None:
        try:
            text = io.StringIO()
            text.write(f"--- sungkaan {VERSION}\n")
            if hasattr(sys, "print_exception"):
                sys.print_exception(error, text)
            else:
                text.write("".join(__import__("traceback").format_exception(error)))
            self.files.write(CRASH_LOG, (self.crash_log() + text.getvalue().encode())[-CRASH_LOG_BYTES:])
        except (OSError, MemoryError):
            pass

    def crash_log(self) -> bytes:
        try:
            return self.files.read(CRASH_LOG, CRASH_LOG_BYTES)
        except OSError:
            return b""

    def _note_wiring(self) -> None:
        board = self.board
        self._pad_inputs, self._ring_turns, self._panel = board.pad_inputs, board.ring_turns, board.panel

    def _save_settings(self) -> None:
        assert self.session
        settings = self.session.settings
        self._settings = settings.copy()
        settings.filing["seated"] = bytes(settings.seats)  # so that we can tell if somebody else changes them
        self.files.write(SETTINGS, seal(settings_bytes(settings)))

    def _save_game(self) -> None:
        """A record's number is saved first, so that neither an undo nor a power cut makes a second record."""
        assert self.session
        games = self.session.games()
        for game in self._unrecorded():
            if not game.filing.get("number"):
                from sungkaan.storage import archive

                taken = archive.numbers(self.files) + [filing_of(each).get("number", 0) for each in games]
                game.filing["number"] = max(taken) + 1
        if self.game_files.save(games):
            self.due |= GAME_PART
        elif self._unrecorded():
            self.due |= RECORD_PART

    def _save_record(self) -> None:
        from sungkaan.storage import archive

        for game in self._unrecorded()[:1]:
            if not game.filing.get("number"):  # it ended since the last save that succeeded
                return
            if self._record is None or self._recording != (game, game.revision):
                self._record, self._recording = archive.write(self.files, game), (game, game.revision)
            if next(self._record, False):
                self.due |= RECORD_PART
            else:
                game.filing["recorded"] = True
                self._record = None
                self.due |= GAME_PART

    def _unrecorded(self) -> "list[Game]":
        """The older first."""
        games = reversed(self.session.games() if self.session else ())
        return [game for game in games if game.position.is_over() and not filing_of(game).get("recorded")]
