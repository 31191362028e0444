"""Draws a position: its counts, whose turn it is, the choice being made, and the result."""

from sungkaan.board import Board
from sungkaan.compat import const
from sungkaan.rules import Position
from sungkaan.rules import position as p
from sungkaan.rules.kara import Kara
from sungkaan.ui import canvas as c

_WARNING_ROUNDS = const(3)


class BoardView:
    def __init__(self, board: Board, position: Position) -> None:
        self.seating = seating = board.seating(position.setup)
        self._shades = bytearray(len(seating))
        self._rounds_left = 0
        self._marked_pits = bytearray(len(seating))  # the winners' pits, or those that carry the warning
        self._marked = 0
        # Centre stores are idle in Sungka, so one can show what a waiting hand holds.
        spare = [ring for ring in range(board.rings) if ring not in seating and ring not in board.house_rings]
        self._hand_ring = spare[len(spare) // 2] if spare else None
        self.settle(position)

    def settle(self, position: Position) -> None:
        """Work out, once a move, what every frame until the next would otherwise repeat."""
        self._position = position
        self._rounds_left = self._marked = 0
        if position.is_over():
            for player in range(position.players):
                if position.leads(player):
                    for pit in range(position.pit(player, 0), position.store(player) + 1):
                        self._mark(pit)
        elif isinstance(position, Kara):
            rounds = (position.moves_left() - 1) // position.players + 1
            if rounds <= _WARNING_ROUNDS:
                self._rounds_left = rounds
                for pit in range(len(self.seating)):
                    if pit & 3 != 3 and not position.data[pit]:
                        self._mark(pit)
                if not self._marked:
                    for pit in range(len(self.seating)):
                        self._mark(pit)

    def draw_counts(self, canvas: c.Canvas, stones: bytearray, choosers: int, clock_ms: int) -> None:
        """`choosers` has a bit for each player whose pits should breathe."""
        position = self._position
        shades = self._shades
        row = position.holes + 1
        c.fill(shades, 0, len(shades), c.RESTING)
        player = 0
        while choosers:
            if choosers & 1:
                c.fill(shades, player * row, player * row + row, c.swell(clock_ms, 2000, 19, 28))
            choosers >>= 1
            player += 1
        if position.setup.match:
            for player in range(2):
                c.fill(shades, player * row + stones[p.OPEN + player], player * row + row - 1, 0)
        canvas.counts(self.seating, stones, shades)

    def draw_turn(self, canvas: c.Canvas, player: int, clock_ms: int) -> None:
        """A green spark circles in the player's store or, if that is full, in the nearest house with room."""
        pit = self._position.store(player)
        for back in range(self._position.holes + 1):
            if canvas.spark(self.seating[pit - back], clock_ms // 200, c.GREEN + c.BRIGHT):
                return

    def draw_choice(self, canvas: c.Canvas, pit: int, landing: int, clock_ms: int) -> None:
        ring = self.seating[landing]
        canvas.count(ring, self._position.data[landing], c.swell(clock_ms, 800, c.RESTING, c.BRIGHT))
        canvas.behind(ring, c.turned(c.SPOKES, clock_ms // 120), c.CYAN + c.BRIGHT)
        ring = self.seating[pit]  # it pulses, because a full ring has no room for cyan
        canvas.count(ring, self._position.data[pit], c.swell(clock_ms + 400, 800, c.DIM, c.BRIGHT))
        canvas.behind(ring, c.WHOLE, c.CYAN + c.RESTING)

    def draw_waiting_hand(self, canvas: c.Canvas, player: int) -> None:
        data = self._position.data
        canvas.behind(self.seating[data[p.AT + player]], c.BEADS if player else c.WHOLE, c.CYAN + c.DIM)
        if self._hand_ring is not None:
            canvas.count(self._hand_ring, data[p.HAND + player], c.RESTING)
            canvas.behind(self._hand_ring, c.BEADS if player else c.WHOLE, c.CYAN + c.DIM)

    def draw_warning(self, canvas: c.Canvas, clock_ms: int) -> None:
        """One red dot for each round that Kara has left unless somebody eats."""
        if self._rounds_left:
            shape = c.SPOKES & c.arc(4 * self._rounds_left)
            ink = c.RED + c.swell(clock_ms, 1500, 3, c.RESTING)
            for index in range(self._marked):
                canvas.behind(self.seating[self._marked_pits[index]], shape, ink)

    def draw_result(self, canvas: c.Canvas, clock_ms: int) -> None:
        gleam = c.turned(c.SPOKES, clock_ms // 150)
        for index in range(self._marked):
            ring = self.seating[self._marked_pits[index]]
            canvas.brighten(ring)
            canvas.behind(ring, gleam, c.GREEN + c.BRIGHT)
            canvas.behind(ring, c.WHOLE, c.GREEN + c.DIM)

    def _mark(self, pit: int) -> None:
        self._marked_pits[self._marked] = pit
        self._marked += 1
