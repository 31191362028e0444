"""Sungkaan from Python. docs/api.md describes every name here, and those are the ones that are promised."""

import shutil
import tempfile
import weakref
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, Self, TypeVar

from sungkaan.engine import ADAPTIVE, LEVELS, Thinker
from sungkaan.model.settings import PERSON
from sungkaan.rules import GAMES, Position, Setup
from sungkaan_sim.light import ring_text, stones
from sungkaan_sim.rig import Rig
from sungkaan_sim.wiring import ring_colours
from sungkaan_tools.device import link
from sungkaan_tools.device.remote import PATIENCE_S, Remote, patience_s, through
from sungkaan_tools.games.notation import play_moves
from sungkaan_tools.games.ogn import is_ogn
from sungkaan_tools.games.options import read_seats, read_setup
from sungkaan_tools.games.records import Record, parse_record
from sungkaan_tools.layout import Layout, layout_of_board, load_layout
from sungkaan_tools.simulator.starting import check_room, files_for, usual_layout, write_files
from sungkaan_tools.support.errors import BadInput, Failure

__all__ = ["GAMES", "BadInput", "Board", "Failure", "Position", "Setup"]
__all__ += ["attached", "best_move", "position_of", "simulated"]

_LOOK_MS = 50
_WAIT_MS = 600_000
_T = TypeVar("_T")


class Board:
    """A playing board. The simulated and the attached one differ only in what carries the bytes."""

    def __init__(self, remote: Remote, layout: Layout, close: Callable[[], object]) -> None:
        self._open: Remote | None = remote
        self._close = close
        remote.board = layout.board()
        self.pads = [pad.name if pad.has_ring else pad.role for pad in layout.pads]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._open = None
        self._close()

    def tap(self, pad: int | str) -> None:
        self._remote.ask(f"tap {self._number(pad)}")

    def press(self, pad: int | str) -> None:
        self._remote.press(self._number(pad))

    def release(self, pad: int | str) -> None:
        self._remote.release(self._number(pad))

    def run(self, duration_ms: int) -> None:
        self._remote.run(_checked(int, duration_ms, "duration_ms"))

    def state(self) -> dict[str, Any]:
        state = self._remote.ask("state")
        return {key: value for key, value in state.items() if value is not None and key != "whole"}

    def light(self) -> list[list[tuple[int, int, int]]]:
        frame, board = self._remote.frame(), self._remote.board
        return [ring_colours(board, frame, ring) for ring in range(board.rings)]

    def counts(self) -> list[int]:
        frame, board = self._remote.frame(), self._remote.board
        return [stones(ring_text(board, frame, ring)) for ring in range(board.rings)]

    def record(self) -> str:
        return self._remote.record()

    def wait(self) -> dict[str, Any]:
        for _ in range(_WAIT_MS // _LOOK_MS):
            self.run(_LOOK_MS)
            if _waits_for_a_person(state := self.state()):
                return state
        raise Failure(f"after {_WAIT_MS // 60_000} minutes the board is still busy")

    def sow(self, house: int, player: int | None = None) -> dict[str, Any]:
        state = self.wait()
        people = _people_to_choose(state)
        if state["screen"] != "play":
            raise BadInput(f"the board is not showing the game, but the screen {state['screen']!r}")
        if not people:
            raise BadInput("the game is over" if state.get("winners") else "the round is over: tap to go on")
        if player not in (None, *people):
            raise BadInput(f"it is not the turn of player {player!r}")
        player, holes = people[0] if player is None else player, state["game"]["holes"]
        if house not in range(holes):
            raise BadInput(f"there is no house {house!r}, only 0 to {holes - 1}")
        taps = 1 if state["one_tap"] or state["chosen"][player] == house else 2
        for _ in range(taps + state["asleep"]):  # the first only wakes it
            self.tap(state["game"]["rings"][player * (holes + 1) + house])
            if refusal := self.state().get("refusal"):
                raise BadInput(f"the board refuses house {house}: {refusal}")
        return self.wait()

    @property
    def _remote(self) -> Remote:
        if self._open is None:
            raise BadInput("the board has been closed")
        return self._open

    def _number(self, pad: int | str) -> int:
        if isinstance(pad, str) and pad in self.pads:
            return self.pads.index(pad)
        if isinstance(pad, int) and pad in range(len(self.pads)):
            return pad
        raise BadInput(f"there is no pad {pad!r}, only 0 to {len(self.pads) - 1} or {', '.join(self.pads)}")


def simulated(game: Setup | str = GAMES[0], layout: str | None = None, seats: str | None = None) -> Board:
    record = _record(game)
    if seats is not None:
        record = replace(record, seats=read_seats(_checked(str, seats, "seats"), record.setup.players))
    chosen = load_layout(layout or usual_layout(record.setup))
    check_room(chosen, record.setup)
    files, folder = files_for(record), tempfile.mkdtemp()
    write_files(Path(folder), files)
    rig = Rig(chosen.table(), folder)
    port = rig.pico.serial
    port.open()

    def carry(outgoing: bytes) -> bytes:
        port.send(outgoing)
        rig.run(8)
        return port.receive()

    remove_folder = weakref.finalize(rig, shutil.rmtree, folder, ignore_errors=True)
    board = Board(Remote(carry, PATIENCE_S), chosen, remove_folder)
    while board.state()["screen"] == "starting":
        board.run(_LOOK_MS)
    return board


def attached(device: str | None = None, layout: str | None = None) -> Board:
    named = load_layout(layout) if layout else None
    port = link.open_port(link.only_board(link.attached_ports()) if device is None else device)
    try:
        remote = Remote(through(port), patience_s(device))
        return Board(remote, layout_of_board(remote.about, named), port.close)
    except BaseException:
        port.close()
        raise


def position_of(record: str) -> Position:
    read = _record(record)
    return play_moves(read.setup, read.moves)[0]


def best_move(position: Position, level: int | str = LEVELS, seed: int = 0) -> int:
    if level not in (*range(1, LEVELS + 1), "adaptive"):
        raise BadInput(f'level must be 1 to {LEVELS} or "adaptive", not {level!r}')
    if (player := _checked(Position, position, "position").turn()) is None:
        raise BadInput("the game is over, so there is no move to choose")
    thinker = Thinker()
    thinker.start(position, player, ADAPTIVE if level == "adaptive" else int(level), seed % 2**29)
    while not thinker.think():
        pass
    return int(thinker.move)


def _checked(kind: type[_T], value: object, what: str) -> _T:
    if not isinstance(value, kind):
        raise BadInput(f"{what} must be of type {kind.__name__}, not {type(value).__name__}")
    return value


def _record(game: Setup | str) -> Record:
    if isinstance(game, Setup):
        return Record(game, [])
    if ":" in _checked(str, game, "a game's name or record") or is_ogn(game):
        return parse_record(game)
    return Record(read_setup({"game": game}), [])


def _people_to_choose(state: dict[str, Any]) -> list[int]:
    return [player for player in state.get("choosing", ()) if state["seats"][player] == PERSON]


def _waits_for_a_person(state: dict[str, Any]) -> bool:
    if state["screen"] == "crashed":
        raise Failure("the firmware has crashed; 'sungkaan doctor' shows why")
    if state["screen"] == "starting" or state.get("moving") or "thinking" in state:
        return False
    is_result = state.get("winners") or "round_winners" in state
    return bool(state["screen"] != "play" or is_result or _people_to_choose(state))
