"""Plays as a person does: by touching pads and looking at rings. It knows nothing of the firmware's state."""

from sungkaan.board import Board
from sungkaan.compat import TYPE_CHECKING
from sungkaan.rules import Setup
from sungkaan.ui.menu_map import menu_pads
from sungkaan_sim.wiring import ring_colours

if TYPE_CHECKING:
    from typing import Any, Protocol

    class Touchable(Protocol):
        def press(self, pad: int) -> None: ...
        def release(self, pad: int) -> None: ...
        def run(self, duration_ms: int) -> None: ...
        def frame(self) -> bytes: ...


TOUCH_MS = 64  # the sensor's filters, and then a frame
CALIBRATION_MS = 450  # the pads start numb

# By which of red (4), green (2) and blue (1) are lit: dark, blue, green, cyan, red, violet, amber, white.
_LETTERS = ".bgcrvaw"
_WORTH = {"a": 1, "b": 10, "w": 11, "v": 100}


def ring_text(board: Board, frame: bytes, ring: int) -> str:
    """A ring as 12 letters, clockwise from its zero mark. 23 stones are "aaa.......bb"."""
    colours = ring_colours(board, frame, ring)
    return "".join(_LETTERS[4 * (red > 0) + 2 * (green > 0) + (blue > 0)] for red, green, blue in colours)


def stones(text: str) -> int:
    return sum(_WORTH.get(letter, 0) for letter in text)


class Player:
    def __init__(self, device: "Touchable", board: Board, setup: Setup) -> None:
        self.device = device
        self.board = board
        self.setup = setup

    def ring(self, player: int, house: int) -> int:
        """The house after the last is the store."""
        return self.board.seating(self.setup)[player * (self.setup.holes + 1) + house]

    def look(self, ring: int) -> str:
        return ring_text(self.board, self.device.frame(), ring)

    def tap(self, pad: int, hold_ms: int = TOUCH_MS) -> None:
        self.device.press(pad)
        self.device.run(hold_ms)
        self.device.release(pad)
        self.device.run(TOUCH_MS)

    def tap_item(self, item: str, times: int = 1) -> None:
        pads = {name: pad for pad, name in menu_pads(self.board).items()}
        for _ in range(times):
            self.tap(pads[item])

    def sow(self, player: int, house: int, skip: bool = True) -> None:
        self.tap(self.ring(player, house))
        self.tap(self.ring(player, house))
        if skip and self.read() is None:
            self.tap(self.ring(player, self.setup.holes))

    def stop(self) -> None:
        self.tap(self.board.menu_pad)
        self.tap_item("stop", 2)

    def wait(self, patience_ms: int = 120_000) -> "dict[str, Any]":
        """Watch until somebody may choose or has won."""
        for _ in range(patience_ms // 16):
            state = self.read()
            if state:
                return state
            self.device.run(16)
        raise RuntimeError("the rings show neither a turn nor a result")

    def read(self) -> "dict[str, Any] | None":
        """What the rings show, counting players from 1, or None while stones are moving."""
        frame = self.device.frame()
        row = self.setup.holes + 1
        texts = [ring_text(self.board, frame, ring) for ring in self.board.seating(self.setup)]
        rows = [texts[start : start + row] for start in range(0, len(texts), row)]
        if any(text[1] == "r" for text in texts):  # a cross hides a count
            return None
        choosing, winners = [], []
        for player, pits in enumerate(rows):
            letters = "".join(pits)
            if letters.count("g") == 1:
                choosing.append(player + 1)
            elif "g" in letters and "." not in letters:
                winners.append(player + 1)
        if not choosing and not winners:
            return None
        return {
            "houses": [[stones(text) for text in pits[:-1]] for pits in rows],
            "stores": [stones(pits[-1]) for pits in rows],
            "choosing": choosing,
            "winners": winners,
        }
