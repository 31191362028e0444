"""The page's review of a finished game. It outlasts that game on the board, and every tab shows the same."""

import asyncio
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing, suppress
from typing import Protocol

from sungkaan_sim.language import Language
from sungkaan_sim.rig import Rig
from sungkaan_sim.web.follower import Facts
from sungkaan_sim.web.live import LiveBoard
from sungkaan_sim.web.watched import WatchedBoard

_TO_DRAW_A_POSITION = ("title", "shape", "rings")


class Reviewer(Protocol):
    """A record is its text."""

    def judge(self, record: str, seats: Sequence[int]) -> AsyncGenerator[Facts, None]:
        """Gives a `percent` from time to time. At last comes a `result` for each language, or a `failure`."""

    def cut(self, record: str, moves: int) -> str:
        """The record of only so many moves."""

    def save(self, rig: Rig, record: str, moves: int, seats: Sequence[int]) -> None:
        """Put the game after so many moves in the rig's folder, for its next start. May raise OSError."""


class Reviewing:
    def __init__(self, board: LiveBoard | WatchedBoard, reviewer: Reviewer | None) -> None:
        self.state: Facts = {}  # it is replaced at each change, and never altered
        self._board, self._reviewer = board, reviewer
        self._record = ""
        self._seats: list[int] = []
        self._task: asyncio.Task[None] | None = None

    def told_in(self, language: Language) -> Facts:
        """The state, for a page."""
        state = dict(self.state)
        if "result" in state:
            state["result"] = state["result"][language.code]
        if "failure" in state:
            state["failure"] = language.say("review", state["failure"], cause=state.pop("cause", ""))
        return state

    def begin(self) -> None:
        """Unless the game goes on, or has its review already."""
        panel, record = self._board.picture()["panel"], self._board.follower.record()
        if not (self._reviewer and record and panel.get("can_review")):
            return
        if record == self._record and self.state and "failure" not in self.state:
            return
        self.cancel()
        self._record, self._seats = record, panel["seats"]
        game = {key: panel[key] for key in _TO_DRAW_A_POSITION}
        self.state = {"game": game, "percent": 0}
        self._task = asyncio.create_task(self._follow(game, self._reviewer.judge(record, self._seats)))

    def cancel(self) -> None:
        """A review that is finished stays."""
        if "result" not in self.state:
            self.state = {}
            if self._task:
                self._task.cancel()

    async def close(self) -> None:
        if self._task:
            self._task.cancel()
            with suppress(asyncio.CancelledError):
                await self._task

    def record(self, moves: int | None = None) -> str | None:
        """That of the reviewed game, or of its first moves."""
        if moves is None:
            return self._record if "result" in self.state else None
        return (
            self._reviewer.cut(self._record, moves) if self._reviewer and self._has_position(moves) else None
        )

    def play_on(self, moves: int) -> bool:
        """From the position after so many moves. Only a simulated board can be given a game as it runs."""
        board, reviewer = self._board, self._reviewer
        if not (reviewer and isinstance(board, LiveBoard) and self._has_position(moves)):
            return False
        try:
            board.restart_on(lambda: reviewer.save(board.rig, self._record, moves, self._seats))
        except OSError:
            self.state = self.state | {"failure": "cannot-save"}
        else:
            if "failure" in self.state:
                self.state = {key: self.state[key] for key in ("game", "result")}
        return True

    def _has_position(self, moves: int) -> bool:
        return "result" in self.state and 0 <= moves < len(self.state["result"]["en"]["moves"])

    async def _follow(self, game: Facts, reports: AsyncGenerator[Facts, None]) -> None:
        with suppress(OSError, ValueError):  # it could not be started, or was killed in the middle of a line
            async with aclosing(reports):
                async for report in reports:
                    self.state = {"game": game} | report
        if "percent" in self.state:
            self.state = {"game": game, "failure": "broke-off"}
