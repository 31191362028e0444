"""A game: its rules, its seats, its moves and who made each."""

from sungkaan.compat import TYPE_CHECKING, const
from sungkaan.model.history import BY_COMPUTER, PAGE_MOVES, STOP, History
from sungkaan.model.settings import PERSON, SEATS
from sungkaan.rules import Position, Setup

if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_LONGEST_OPENING = const(40)  # moves that the computer might make before a person's first
_SLICE = const(8)  # what a slice of a replay may spend, where dropping a stone costs 1
_LIFT_OR_LANDING = const(4)


class Game:
    """`history` is a buffer to use again. Without one, the game keeps every move however long it is."""

    def __init__(self, setup: Setup, seed: int = 0, history: History | None = None) -> None:
        self.setup = setup
        self.seed = seed  # for the computer players
        self.position = setup.start()
        self.length = 0
        self.floor = 0  # the moves before this one cannot be replayed
        self.seats = bytearray(SEATS)
        self.hints = bytearray(SEATS)  # how many each player has taken
        # The length and seats when a seat was last changed, until a person moves
        self.handover: tuple[int, bytes] | None = None
        self.preferences: dict[str, Any] = {}  # the settings that went with it, while it is the previous game
        self.revision = 0  # rises with each change
        self.rewound_to: int | None = None  # the least length since whoever cares last cleared this
        self.filing: Any = None  # the store's own notes
        self.history = history or History()
        self.history.clear()

    @property
    def earliest(self) -> int:
        """The least length that undo reaches."""
        return min(self.length, max(self.floor, self.history.first * PAGE_MOVES))

    def player_of(self, index: int) -> int | None:
        """Whose move it was, or None if it was an agreed stop."""
        move = self.history.move(index)
        return None if move == STOP else self.position.owner(move & ~BY_COMPUTER)

    def house_of(self, index: int) -> int:
        return (self.history.move(index) & ~BY_COMPUTER) % (self.setup.holes + 1)

    def is_by_person(self, index: int) -> bool:
        return not self.history.move(index) & BY_COMPUTER

    def is_begun(self) -> bool:
        """Whether it has moves, other than those with which the computer opens while a person looks on."""
        if self.length > _LONGEST_OPENING or self.earliest or all(self.seats[: self.setup.players]):
            return self.length > 0
        return any(map(self.is_by_person, range(self.length))) or self.position.is_over()

    def can_stop(self) -> bool:
        return self.length > 0 and self.position.can_stop()

    def can_replay(self) -> bool:
        return self.length > self.earliest and self.player_of(self.length - 1) is not None

    def seat(self, player: int, who: int) -> None:
        if not self.is_handed_over():
            self.handover = (self.length, bytes(self.seats)) if self.is_begun() else None
        self.seats[player] = who
        self.revision += 1

    def is_handed_over(self) -> bool:
        """Whether the computer has a seat that was a person's at the last move that a person made."""
        before = self.handover[1] if self.handover else b""
        return any(was == PERSON and self.seats[player] != PERSON for player, was in enumerate(before))

    def lift(self, house: int, player: int) -> None:
        """Begin a move. The caller steps `position` through the rest."""
        self.history.offer(self.length, self.position.data)
        self.position.lift(house, player)
        self._note(self.position.pit(player, house) | (0 if self.seats[player] == PERSON else BY_COMPUTER))

    def stop(self) -> None:
        self.history.offer(self.length, self.position.data)
        self.position.stop()
        self._note(STOP)

    def begin_round(self) -> None:
        self.position.step()
        self.revision += 1

    def take_hint(self, player: int) -> None:
        self.hints[player] += 1
        self.revision += 1

    def replay(self, length: int) -> "Iterator[Position | None]":
        """The position after so many moves, with a None before it for each slice of the work."""
        if not 0 <= length <= self.length:
            raise ValueError("the game has no such move")
        position, done, spent = self.setup.start(), 0, 0
        if length:
            done, position.data[:] = self.history.nearest(min(length, self.length - 1))
            yield None
            self.remind(position, done)
        while position.is_moving() or done < length:
            if position.is_moving():
                spent += _LIFT_OR_LANDING if position.has_landed() else 1
                position.step()
            else:
                spent += _LIFT_OR_LANDING
                self._begin_again(position, done)
                done += 1
            if spent >= _SLICE:
                spent = 0
                yield None
        yield position

    def remind(self, position: Position, length: int) -> None:
        """Give a position that was restored from its `data` the moves before it, if its rules look back."""
        if moves := position.moves_remembered():
            length -= position.is_moving()
            known = range(max(self.earliest, length - moves), length)
            position.recall(bytes(self.history.move(index) & ~BY_COMPUTER for index in known))

    def position_after(self, length: int) -> Position:
        """`replay` all at once, which may take longer than a frame."""
        return next(filter(None, self.replay(length)))

    def rewind(self, length: int, position: Position | None = None) -> None:
        """Undo. `position` is what `replay(length)` arrived at."""
        self.position = position or self.position_after(length)
        self.history.cut(length)
        self.length = length
        self.handover = None
        self.rewound_to = length if self.rewound_to is None else min(length, self.rewound_to)
        self.revision += 1

    def _begin_again(self, position: Position, index: int) -> None:
        self.history.offer(index, position.data)
        player = self.player_of(index)
        if player is None:
            position.stop()
        else:
            position.lift(self.house_of(index), player)

    def _note(self, move: int) -> None:
        self.history.set_move(self.length, move)
        self.length += 1
        self.revision += 1
        if not move & BY_COMPUTER:
            self.handover = None
