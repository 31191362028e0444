"""Keeps a copy of what a board reports, by asking it over and over. The caller carries the bytes."""

from base64 import b64decode
from collections import deque
from collections.abc import Generator
from itertools import count
from typing import Any

from sungkaan.board import Board
from sungkaan.panel import rewire
from sungkaan.usb.report import PROTOCOL, STOP
from sungkaan_sim.web.asker import Asker

Facts = dict[str, Any]
# A script yields a question and is sent its answer, or yields None to pause between rounds.
Script = Generator[str | None, Facts, None]

_MOVE_ANSWERS_A_ROUND = 8  # so that the page stays live while a long game is read
_MOVES_A_LINE = 20
_MOST_TOUCHES = 16  # that wait their turn
_ROUNDS_A_DRIVE = 10


class Follower:
    def __init__(self, pause_s: float, patience_s: float, with_light: bool = False) -> None:
        self.board: Facts = {}
        self.state: Facts = {}  # empty while the board does not answer
        self.light: Facts = {}
        self.moves = b""
        self.crash_log = ""
        self.error: str | None = None  # the last that the board gave in place of an answer
        self.rounds = 0  # rises whenever the above have been brought up to date
        self.drives = False  # whether it tells the board that it is played from here
        self._record_lines = ""
        self._pause_s, self._patience_s, self._with_light = pause_s, patience_s, with_light
        self._asker = Asker()
        self.start_again()

    def start_again(self) -> None:
        """Forget the board's state, as after it was unplugged."""
        self.board, self.state, self.light = {}, {}, {}
        self.rounds += 1
        self._asker.start_again()
        self._touches: deque[str] = deque()
        self._held: set[int] = set()
        self._script = self._follow()
        self._is_waiting = False
        self._due_s = 0.0

    def exchange(self, received: bytes, now_s: float) -> bytes:
        """Takes what the port has brought, and gives what to send."""
        pieces = self._asker.pieces
        answer = self._asker.hear(received)
        if self._asker.pieces > pieces:
            self._due_s = now_s + self._patience_s
        if answer is not None and self._is_waiting:
            self._go_on(answer, now_s)
        elif now_s >= self._due_s:
            if self._is_waiting:
                self.start_again()
            self._go_on(None, now_s)
        return self._asker.take_outgoing()

    def touch(self, pad: int, down: bool) -> None:
        """A board that is not answering gets none, since they would all land at once when it came back."""
        if not self.state or down == (pad in self._held) or (down and len(self._touches) >= _MOST_TOUCHES):
            return
        (self._held.add if down else self._held.remove)(pad)
        self._touches.append(f"{'press' if down else 'release'} {pad}")
        if not self._is_waiting:
            self._due_s = 0.0

    def record(self) -> str | None:
        """The text that `sungkaan replay` reads, or None until all the moves have been heard."""
        return record_text(self._record_lines, self.moves) if self.has_record() else None

    def has_record(self) -> bool:
        return bool(self._record_lines and self.moves) and len(self.moves) == self.state.get("moves")

    def _go_on(self, answer: Facts | None, now_s: float) -> None:
        if answer and "error" in answer:
            self.error = answer["error"]
        question = next(self._script) if answer is None else self._script.send(answer)
        self._is_waiting = question is not None
        self._due_s = now_s + (self._patience_s if self._is_waiting else self._pause_s)
        if question:
            self._asker.ask(question)

    def _follow(self) -> Script:
        while self.board.get("protocol") != PROTOCOL:
            self.board = yield "board"
            self.rounds += 1
            yield None
        question = "state"
        for round_number in count():
            yield from self._touch(round_number)
            changes = yield question
            # After an error we cannot know what the board takes us to have heard.
            question = "state" if "error" in changes else "changes"
            if "error" not in changes:
                yield from self._catch_up(changes)
            self.rounds += 1
            yield None

    def _touch(self, round_number: int) -> Script:
        if self.drives and round_number % _ROUNDS_A_DRIVE == 0:
            yield "drive"
        if not self._touches:  # or the board would let go of them
            self._touches.extend(f"press {pad}" for pad in self._held)
        while self._touches:
            yield self._touches.popleft()

    def _catch_up(self, changes: Facts) -> Script:
        whole = changes.pop("whole", False)
        self.moves = self.moves[: 0 if whole else changes.pop("kept", None)]
        merged = changes if whole else self.state | changes
        self.state = {key: value for key, value in merged.items() if value is not None}
        if whole or changes.get("crashes"):
            self.crash_log = b64decode((yield "crash").get("log", "")).decode(errors="replace")
        if not self.moves:  # so it may be another game
            self._record_lines = ""
        if self.state.get("moves") and not self._record_lines:
            self._record_lines = (yield "record").get("lines", "")
        for _ in range(_MOVE_ANSWERS_A_ROUND):
            missing = self.state.get("moves", 0) - len(self.moves)
            answer = (yield f"moves {len(self.moves)}") if missing > 0 else {}
            if not answer.get("moves"):
                break
            # Moves made since the state was told must wait, as `kept` would not cover their undoing.
            self.moves += b64decode(answer["moves"])[:missing]
        if self._with_light:
            self.light = yield "light"


def record_text(head: str, moves: bytes) -> str:
    """From the answers to `record` and `moves`."""
    names_players = "opening: together" in head.splitlines()
    words = [_word(move, names_players) for move in moves]
    lines = (words[start : start + _MOVES_A_LINE] for start in range(0, len(words), _MOVES_A_LINE))
    return f"{head}moves: " + "\n  ".join(map(" ".join, lines)) + "\n"


def frame_in(light: Facts, board: Board) -> bytes:
    """From the answer to `light`. It corrects `board`, as the board's own wizard has corrected its layout."""
    board.led_order, board.ring_turns = light["order"], b64decode(light["turns"])
    if board.panel and light["panel"] != board.panel[2]:
        rewire(board, light["panel"])
    return b64decode(light["frame"])


def _word(move: int, names_players: bool) -> str:
    if move == STOP:
        return "stop"
    player, house = divmod(move, 16)
    return f"{player + 1}:{house + 1}" if names_players else str(house + 1)
