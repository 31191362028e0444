"""A game and its history: undo, saves and records all come from the list of moves."""

import struct

from sungkaan.compat import const
from sungkaan.rules import GAMES, Position, Setup
from sungkaan.rules.kara import Kara
from sungkaan.rules.position import SIZE

_STOP = const(0xFF)  # any other move is 16 x player + house
_ROOM = const(512)  # moves; only a long match grows the list
_CHECKPOINT_MOVES = const(16)
_HEADER = const("<7BII")
_HEADER_BYTES = const(15)


class Game:
    def __init__(self, setup: Setup, seed: int = 0) -> None:
        self.setup = setup
        self.seed = seed  # for the computer players
        self.number = 0  # of its record, once it has been finished
        self.position = setup.start()
        self.length = 0
        self.unsaved = False
        self._moves = bytearray(_ROOM)
        self._checkpoints = [bytes(self.position.data)]

    def lift(self, house: int, player: int) -> None:
        """Begin a move. The caller steps `position` through the rest."""
        self.position.lift(house, player)
        self._note(player << 4 | house)

    def can_stop(self) -> bool:
        return isinstance(self.position, Kara) and self.length > 0 and not self.position.is_over()

    def stop(self) -> None:
        _play(self.position, _STOP)
        self._note(_STOP)

    def player_of(self, index: int) -> int | None:
        """Who made a move, or None if it was an agreed stop."""
        return None if self._moves[index] == _STOP else self._moves[index] >> 4

    def house_of(self, index: int) -> int:
        return self._moves[index] & 15

    def position_after(self, length: int) -> Position:
        """Replays from the nearest checkpoint, and leaves more on the way, so repeated undo is quick."""
        checkpoints = self._checkpoints
        nearest = min(length // _CHECKPOINT_MOVES, len(checkpoints) - 1)
        position = self.setup.start()
        position.data[:] = checkpoints[nearest]
        for index in range(nearest * _CHECKPOINT_MOVES, length):
            _play(position, self._moves[index])
            if index + 1 == len(checkpoints) * _CHECKPOINT_MOVES:
                checkpoints.append(bytes(position.data))
        return position

    def rewind(self, length: int) -> None:
        self.position = self.position_after(length)
        self.length = length
        del self._checkpoints[length // _CHECKPOINT_MOVES + 1 :]
        self.unsaved = True

    def record(self) -> str:
        """The text that `sungkaan replay` reads."""
        setup = self.setup
        text = f"game: {setup.game}\n{'players' if setup.family == 'kara' else 'holes'}: {setup.size()}\n"
        text += f"stones: {setup.stones}\nfirst: {setup.first + 1}\n"
        if setup.together:
            text += "opening: together\n"
        if setup.match:
            text += "match: yes\n"
        moves = bytearray()
        for index in range(self.length):
            player = self.player_of(index)
            word = "stop" if player is None else str(self.house_of(index) + 1)
            if setup.together and player is not None:
                word = f"{player + 1}:{word}"
            moves.extend(((" " if index % 20 or not index else "\n  ") + word).encode())
        return text + "moves:" + moves.decode() + "\n"

    def to_bytes(self) -> bytes:
        setup = self.setup
        options = (setup.holes, setup.players, setup.stones, setup.first, setup.together, setup.match)
        header = struct.pack(_HEADER, GAMES.index(setup.game), *(options + (self.seed, self.number)))
        # The position is there so that starting up need not replay the game.
        return header + self.position.data + self._moves[: self.length]

    @staticmethod
    def from_bytes(saved: bytes) -> "Game":
        if len(saved) < _HEADER_BYTES + SIZE:
            raise ValueError("short save")
        name, holes, players, stones, first, together, match, seed, number = struct.unpack_from(
            _HEADER, saved
        )
        game = Game(Setup(GAMES[name], holes, players, stones, first, bool(together), bool(match)), seed)
        game.number = number
        game.position.data[:] = saved[_HEADER_BYTES : _HEADER_BYTES + SIZE]
        moves = saved[_HEADER_BYTES + SIZE :]
        game.length = len(moves)
        game._moves[: len(moves)] = moves
        return game

    def _note(self, move: int) -> None:
        if self.length == len(self._moves):
            self._moves.extend(bytes(_ROOM))
        self._moves[self.length] = move
        self.length += 1
        self.unsaved = True


def _play(position: Position, move: int) -> None:
    if move != _STOP:
        position.play(move & 15, move >> 4)
    elif isinstance(position, Kara):
        position.stop()
    else:
        raise ValueError("illegal move")
