"""Plays as a person does: by touching pads and looking at rings. It knows nothing of the firmware's state."""

from sungkaan.board import Board
from sungkaan.compat import TYPE_CHECKING
from sungkaan.rules import Setup
from sungkaan.screens.menu_items import menu_pads
from sungkaan.ui.screen import CONFIRM_PAUSE_MS, DOUBLE_TAP_MS, RESULT_HOLDS_MS
from sungkaan_sim.light import curve_of, ring_text, stones

if TYPE_CHECKING:
    from typing import Any, Protocol

    class Touchable(Protocol):
        def press(self, pad: int) -> None: ...
        def release(self, pad: int) -> None: ...
        def run(self, duration_ms: int) -> None: ...
        def frame(self) -> bytes: ...


TOUCH_MS = 64  # the sensor's filters, and then a frame
CALIBRATION_MS = 450  # the pads start numb

_FRAME_MS = 16
_COLLECTION_MS = 30  # of garbage, which may come between a tap and its light
_FRAMES_OF_A_RESULT = RESULT_HOLDS_MS // _FRAME_MS + 1
_SAVED_MS = 320  # the board saves once its pads have been quiet for a moment
_LABELLED = ("menu", "undo", "hint")
_CROSS = ".r." * 4
_NO_ROOM_FOR_THE_SPARK = "g." * 6


class Player:
    """`curve` is that of the LEDs. By default it is the device's own."""

    def __init__(self, device: "Touchable", board: Board, setup: Setup, curve: "Any" = None) -> None:
        self.device = device
        self.board = board
        self.setup = setup
        self.curve = curve or getattr(device, "curve", None) or curve_of(board)

    def ring(self, player: int, house: int) -> int:
        """The house after the last is the store."""
        return self.board.seating(self.setup)[player * (self.setup.holes + 1) + house]

    def look(self, ring: int) -> str:
        return ring_text(self.board, self.device.frame(), ring, self.curve)

    def tap(self, pad: int | str, hold_ms: int | None = None) -> None:
        if isinstance(pad, str):
            if pad not in _LABELLED:
                raise ValueError("a pad is a number, or one of " + ", ".join(_LABELLED))
            pad = self.board.rings + _LABELLED.index(pad)
        touch_ms = getattr(getattr(self.device, "pads", None), "touch_ms", TOUCH_MS)
        self.device.press(pad)
        self.device.run(touch_ms if hold_ms is None else hold_ms)
        self.device.release(pad)
        self.device.run(touch_ms + _COLLECTION_MS)
        if pad >= self.board.rings:
            self.device.run(_SAVED_MS)

    def tap_item(self, item: str, times: int = 1) -> None:
        """It pauses after "new game" and "stop", which take no double tap for an answer."""
        pads = {name: pad for pad, name in menu_pads(self.board).items()}
        for _ in range(times):
            self.tap(pads[item])
            was_refused = pads[item] < self.board.rings and self.look(pads[item]) == _CROSS
            if item in ("new game", "stop") and not was_refused:
                self.device.run(CONFIRM_PAUSE_MS)
        self.device.run(_SAVED_MS)

    def sow(self, player: int, house: int, skip: bool = True) -> None:
        self.tap(self.ring(player, house))
        self.tap(self.ring(player, house))
        if skip and self.read() is None:
            self.tap(self.ring(player, self.setup.holes))
            self.device.run(_FRAME_MS)
        elif skip:
            self.device.run(_SAVED_MS)

    def stop(self) -> None:
        self.tap(self.board.menu_pad)
        self.tap_item("stop", 2)

    def wait(self, patience_ms: int = 120_000) -> "dict[str, Any]":
        """Watch until somebody may choose or has won. It looks at a round's result, and taps for the next."""
        saw_result = False
        for frame in range(patience_ms // _FRAME_MS):
            state = self.read()
            if state:
                return state
            if frame % _FRAMES_OF_A_RESULT == 0:
                had_seen, saw_result = saw_result, self.sees_round_result()
                if had_seen and saw_result:
                    saw_result = False
                    self.tap(self.ring(0, 0))
                    self.device.run(DOUBLE_TAP_MS)
            self.device.run(_FRAME_MS)
        raise RuntimeError("the rings show neither a turn nor a result")

    def sees_round_result(self) -> bool:
        """Every house is empty, and half a ring of cyan turns in the winner's."""
        houses = [text for row in self._rows() for text in row[:-1]]
        return not any(stones(text) for text in houses) and sum(text.count("c") >= 6 for text in houses) > 2

    def read(self) -> "dict[str, Any] | None":
        """What the rings show, counting players from 1, or None while stones are moving."""
        rows = self._rows()
        if any(text == _CROSS for pits in rows for text in pits):  # a cross hides a count
            return None
        choosing, winners = [], []
        for player, pits in enumerate(rows):
            letters = "".join(pits)
            if letters.count("g") == 1 or (pits[-1] == _NO_ROOM_FOR_THE_SPARK and stones(letters)):
                choosing.append(player + 1)
            elif "g" in letters and "." not in letters:
                winners.append(player + 1)
        if not choosing and not winners:
            return None
        for _ in range(_FRAMES_OF_A_RESULT):  # until a store that stood in for the spark is back
            if all(pits[-1] != _NO_ROOM_FOR_THE_SPARK for pits in rows):
                break
            self.device.run(_FRAME_MS)
            rows = self._rows()
        return {
            "houses": [[stones(text) for text in pits[:-1]] for pits in rows],
            "stores": [stones(pits[-1]) for pits in rows],
            "choosing": choosing,
            "winners": winners,
        }

    def _rows(self) -> list[list[str]]:
        frame = self.device.frame()
        row = self.setup.holes + 1
        texts = [ring_text(self.board, frame, ring, self.curve) for ring in self.board.seating(self.setup)]
        return [texts[start : start + row] for start in range(0, len(texts), row)]
