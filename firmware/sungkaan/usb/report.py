"""What the board says about itself when it is asked. docs/protocol.md explains each key."""

from sungkaan import VERSION
from sungkaan.compat import TYPE_CHECKING, const
from sungkaan.model.history import pages_for, player_and_house
from sungkaan.storage.game_files import notes_of, read_moves

if TYPE_CHECKING:
    from collections.abc import Callable

    from sungkaan.drivers.ws2812 import LedChain
    from sungkaan.loader import Loader
    from sungkaan.model.game import Game
    from sungkaan.storage.store import Store
    from sungkaan.ui.screen import Facts
    from sungkaan.usb.fingers import Fingers

PROTOCOL = const(1)
MOVES_AN_ANSWER = const(120)
STOP = const(255)  # any other move is 16 x player + house

_PLAIN = const("board state changes record light crash memory drive")
_NUMBERED = const("moves tap press release")


class Report:
    def __init__(
        self, describe: "Callable[[], Facts]", store: "Store", leds: "LedChain", loader: "Loader"
    ) -> None:
        self._describe, self._store, self._leds, self._loader = describe, store, leds, loader
        self.fingers: Fingers | None = None  # from the first touch on
        self._told: Facts = {}
        self._game: Game | None = None
        self._games = 0
        self._kept = 0  # moves that have stood since the state was last told

    def follow(self) -> None:
        """Call this often, or an undo and a new move between two questions would go unseen."""
        session = self._store.session
        game = session.game if session else None
        if game is not self._game:
            self._game, self._kept = game, 0
            self._games += 1
        elif game and game.length < self._kept:
            self._kept = game.length

    def answer(self, topic: str = "", *words: str) -> "Facts":
        """Bytes are given as they are. Raises ValueError, with a sentence for the asker."""
        board, number = self._store.board, _number(topic, words)
        if topic == "state":
            self._told, self._kept = {}, 0
        if topic in ("state", "changes"):
            return self._changes()
        if topic == "board":
            facts = {"protocol": PROTOCOL, "firmware": VERSION, "layout": board.name, "rings": board.rings}
            facts["takes_touches"] = True
            return dict(facts, chain=board.chain_id) if board.chain_id else facts
        if topic == "moves":
            return {"moves": self._moves(number)}
        if topic == "record":
            from sungkaan.rules.record import record_lines

            return {"lines": record_lines(self._game.setup) + notes_of(self._game) if self._game else ""}
        if topic == "light":
            facts = {"order": board.led_order, "turns": board.ring_turns, "frame": self._leds.wire}
            return dict(facts, panel=board.panel[2]) if board.panel else facts
        if topic == "crash":
            return {"log": self._store.crash_log()}
        if topic == "memory":
            return {"free": self._loader.free_bytes()}
        if self.fingers is None:
            from sungkaan.usb.fingers import Fingers

            self.fingers = Fingers(board)
        self.fingers.obey(topic, number)
        return {"ms": self.fingers.clock_ms}

    def state(self) -> "Facts":
        facts = self._describe()
        if "moves" in facts:
            facts["games"] = self._games
        return facts

    def _changes(self) -> "Facts":
        self.follow()
        told, now = self._told, self.state()
        changes = {key: now[key] for key in now if now[key] != told.get(key)}
        for key in told:
            if key not in now:
                changes[key] = None
        if not told:
            changes["whole"] = True
        if self._kept < told.get("moves", 0):
            changes["kept"] = self._kept
        self._told, self._kept = now, now.get("moves", 0)
        return changes

    def _moves(self, start: int) -> bytes:
        game = self._game
        if game is None or not 0 <= start < game.length:
            return b""
        moves = read_moves(self._store.files, game, start, 1 + pages_for(MOVES_AN_ANSWER))
        if not moves:
            raise OSError("the flash did not keep those moves")
        made = [player_and_house(move, game.setup.holes) for move in moves[:MOVES_AN_ANSWER]]
        return bytes([move[0] << 4 | move[1] if move else STOP for move in made])


def _number(topic: str, words: tuple[str, ...]) -> int:
    """That which follows the topic, or 0."""
    if topic in _NUMBERED.split():
        if len(words) == 1 and words[0].isdigit():
            return int(words[0])
        if words or topic != "moves":
            raise ValueError(topic + " takes one whole number, from 0")
    elif topic not in _PLAIN.split():
        raise ValueError("ask one of: " + _PLAIN + " " + _NUMBERED)
    elif words:
        raise ValueError(topic + " takes nothing after it")
    return 0
