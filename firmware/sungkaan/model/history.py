"""A game's moves, in pages. Each begins with the position before its first move, so undo replays little."""

from sungkaan.compat import const
from sungkaan.rules.position import SIZE

PAGE_MOVES = const(64)
PAGE_BYTES = SIZE + PAGE_MOVES
WINDOW_PAGES = const(33)  # the page being filled, and 2,048 moves before it
SMALL_WINDOW_PAGES = const(5)  # and 256, where memory is short

# A move is the pit that was lifted, or STOP; plus BY_COMPUTER unless a person made it.
STOP = const(0x7F)
BY_COMPUTER = const(0x80)

# Most undos go back only a little, so a few positions from between the pages are marked too.
_MARK_MOVES = const(8)
_MARKS = const(8)
_FEW_MARKS = const(2)  # where memory is short
_NO_MARK = const(-1)
_UNLIMITED = const(1 << 20)


def pages_for(moves: int) -> int:
    return (moves + PAGE_MOVES - 1) // PAGE_MOVES


class History:
    """Holds the latest `room` pages, from `first` on, and never allocates. With no `room` it grows."""

    def __init__(self, room: int = 0) -> None:
        self.room = room or _UNLIMITED
        self._pages = bytearray(room * PAGE_BYTES)
        marks = _FEW_MARKS if room == SMALL_WINDOW_PAGES else _MARKS
        self._marks = bytearray(marks * SIZE)
        self._marked = [_NO_MARK] * marks  # the number of moves that led to each
        self.first = 0

    def clear(self) -> None:
        self.first = 0
        self.cut(_NO_MARK)

    def move(self, index: int) -> int:
        return self._pages[self._start_of(index // PAGE_MOVES) + SIZE + index % PAGE_MOVES]

    def set_move(self, index: int, move: int) -> None:
        self._pages[self._start_of(index // PAGE_MOVES) + SIZE + index % PAGE_MOVES] = move

    def page(self, number: int) -> bytes:
        start = self._start_of(number)
        return bytes(self._pages[start : start + PAGE_BYTES])

    def set_page(self, number: int, page: bytes) -> None:
        start = self._make_room(number)
        self._pages[start : start + PAGE_BYTES] = page

    def offer(self, length: int, position: bytearray) -> None:
        """Keep the position after so many moves, if it begins a page or is due for a mark."""
        if length % PAGE_MOVES == 0:
            _put(position, self._pages, self._make_room(length // PAGE_MOVES))
        elif length % _MARK_MOVES == 0:
            mark = length // _MARK_MOVES % len(self._marked)
            self._marked[mark] = length
            _put(position, self._marks, mark * SIZE)

    def nearest(self, length: int) -> tuple[int, bytes | bytearray]:
        """The length of the latest position that it has kept, up to `length`, and that position."""
        marked = length - length % _MARK_MOVES
        if marked in self._marked:
            start = self._marked.index(marked) * SIZE
            return marked, self._marks[start : start + SIZE]
        return length - length % PAGE_MOVES, self.page(length // PAGE_MOVES)[:SIZE]

    def cut(self, length: int) -> None:
        """The moves from here on will be played afresh."""
        for mark in range(len(self._marked)):
            if self._marked[mark] > length:
                self._marked[mark] = _NO_MARK

    def _start_of(self, number: int) -> int:
        if number < self.first:
            raise ValueError("that move is too long ago")
        return number % self.room * PAGE_BYTES

    def _make_room(self, number: int) -> int:
        self.first = max(self.first, number + 1 - self.room)
        start = self._start_of(number)
        if start >= len(self._pages):
            self._pages.extend(bytes(start + PAGE_BYTES - len(self._pages)))
        return start


def _put(position: bytearray, buffer: bytearray, start: int) -> None:
    for offset in range(SIZE):  # a slice might allocate
        buffer[start + offset] = position[offset]


def player_and_house(move: int, holes: int) -> tuple[int, int] | None:
    """None for an agreed stop."""
    return None if move == STOP else divmod(move & ~BY_COMPUTER, holes + 1)
