"""Draws a position at rest: its counts, whose turn it is, and the result."""

from sungkaan.board import RING_LEDS, Board
from sungkaan.compat import TYPE_CHECKING, const
from sungkaan.rules import Position
from sungkaan.rules import position as p
from sungkaan.ui import canvas as c
from sungkaan.ui.animation import hand_shape

if TYPE_CHECKING:
    from typing import Any

_WARNING_ROUNDS = const(3)
_SPARK = c.GREEN + c.BRIGHT
_NO_ROOM_PERIOD_MS = const(1500)
_NO_ROOM_SIGN_MS = const(300)


def draw_invitation(canvas: c.Canvas, ring: int, clock_ms: int) -> None:
    """A pulsing green ring says "tap here"."""
    canvas.behind(ring, c.WHOLE, c.GREEN + c.swell(clock_ms, 1200, c.DIM, c.BRIGHT))


class BoardView:
    def __init__(self, board: Board, position: Position) -> None:
        self.seating = seating = board.seating(position.setup)
        self._shades = bytearray(len(seating))
        self._resting_shades = bytearray(len(seating))
        self._rounds_left = 0
        self._marked_pits = bytearray(len(seating))  # the winners' pits, or those that carry the warning
        self._marked = 0
        spare = [ring for ring in range(board.rings) if ring not in seating and ring not in board.house_rings]
        self.spare_ring = spare[len(spare) // 2] if spare else None  # a store that this game does not use
        self.settle(position)

    def settle(self, position: Position) -> None:
        """Work out, once a move, what every frame until the next would otherwise repeat."""
        self._position = position
        self._marked = 0
        c.fill(self._resting_shades, 0, len(self.seating), c.RESTING)
        leaders = 0
        for player in range(position.players):
            leaders += position.leads(player)
        for player in range(position.players):
            burnt_from = position.pit(player, position.open_houses(player))
            c.fill(self._resting_shades, burnt_from, position.store(player), 0)
            leads = position.leads(player)
            if leaders < position.players:  # more stones can make fewer dots, so brightness tells the lead
                self._resting_shades[position.store(player)] = c.BRIGHT if leads else c.FAINT
            if leads and position.is_over():
                for pit in range(position.pit(player, 0), position.store(player) + 1):
                    self._mark(pit)
        rounds = None if position.is_over() else position.rounds_left()
        self._rounds_left = rounds if rounds is not None and rounds <= _WARNING_ROUNDS else 0
        if self._rounds_left:
            self._mark_empty_houses()

    def draw_counts(self, canvas: c.Canvas, stones: bytearray, choosers: int, clock_ms: int) -> None:
        """`choosers` has a bit for each player whose houses should breathe."""
        position = self._position
        shades = self._shades
        shades[:] = self._resting_shades
        player = 0
        while choosers:
            if choosers & 1:
                breath = c.swell(clock_ms, 2000, 14, 24)
                first = position.pit(player, 0)
                c.fill(shades, first, first + position.open_houses(player), breath)
            choosers >>= 1
            player += 1
        canvas.counts(self.seating, stones, shades)

    def pulse(self, canvas: c.Canvas, pit: int, clock_ms: int) -> None:
        """This shows even on a full ring. It redraws the ring, so it goes before other signs."""
        canvas.count(self.seating[pit], self._position.data[pit], c.swell(clock_ms, 800, c.DIM, c.BRIGHT))

    def draw_turn(self, canvas: c.Canvas, player: int, clock_ms: int) -> None:
        """A green spark circles in the player's store or, if that is full, in the nearest house with room.

        People tap it, so a house with stones comes before an empty one.
        """
        position = self._position
        store = self.seating[position.store(player)]
        if canvas.spark(store, clock_ms // 200, _SPARK):
            return
        for least in range(1, -1, -1):
            for house in range(position.open_houses(player) - 1, -1, -1):
                ring = self.seating[position.pit(player, house)]
                if position.house(player, house) >= least and canvas.spark(ring, clock_ms // 200, _SPARK):
                    return
        if clock_ms % _NO_ROOM_PERIOD_MS < _NO_ROOM_SIGN_MS:  # every ring is full, so borrow the store's
            canvas.over(store, c.WHOLE, 0)
            canvas.over(store, c.BEADS, _SPARK)

    def draw_choice(self, canvas: c.Canvas, pit: int, landing: int, clock_ms: int) -> None:
        self.pulse(canvas, pit, clock_ms)
        draw_handful(canvas, self.seating[pit], self.seating[landing], clock_ms)

    def draw_thinking(self, canvas: c.Canvas, player: int, clock_ms: int) -> None:
        store = self.seating[self._position.store(player)]
        canvas.behind(store, c.WHOLE, c.CYAN + c.swell(clock_ms, 1000, c.DIM, c.BRIGHT))

    def draw_waiting_hand(self, canvas: c.Canvas, player: int) -> None:
        position = self._position
        shape = hand_shape(position, player)
        canvas.behind(self.seating[position.hand_pit(player)], shape, c.CYAN + c.DIM)
        if self.spare_ring is not None:
            canvas.count(self.spare_ring, position.hand(player), c.RESTING)
            canvas.behind(self.spare_ring, shape, c.CYAN + c.DIM)

    def draw_warning(self, canvas: c.Canvas, clock_ms: int) -> None:
        """One red dot for each round that the game has left unless somebody captures."""
        if self._rounds_left:
            for index in range(self._marked):
                pit = self._marked_pits[index]
                if not self._position.data[pit]:
                    _draw_rounds(canvas, self.seating[pit], self._rounds_left, clock_ms)
                    continue
                for _ in range(self._rounds_left):  # beside the stones, which would hide dots in fixed places
                    canvas.spark(self.seating[pit], 1, c.RED + c.swell(clock_ms, 1500, c.DIM, c.BRIGHT))

    def draw_result(self, canvas: c.Canvas, clock_ms: int) -> None:
        gleam = c.turned(c.SPOKES, clock_ms // 150)
        for index in range(self._marked):
            ring = self.seating[self._marked_pits[index]]
            canvas.brighten(ring)
            canvas.behind(ring, gleam, c.GREEN + c.BRIGHT)
            canvas.behind(ring, c.WHOLE, c.GREEN + c.DIM)

    def draw_standing(self, canvas: c.Canvas, clock_ms: int) -> None:
        """A match's last round: each home shows what its owner held, and cyan turns in the leader's row."""
        position: Any = self._position
        left = (position.setup.rounds or 0) - position.rounds_played
        for player in range(position.players):
            held = _held(position, player)
            canvas.count(self.seating[position.store(player)], held, c.BRIGHT)
            leads = held >= _held(position, 1 - player)
            for house in range(position.holes):
                ring = self.seating[position.pit(player, house)]
                if 0 < left <= _WARNING_ROUNDS and house == position.holes // 2:
                    canvas.over(ring, c.WHOLE, 0)  # its stones would hide the dots
                    _draw_rounds(canvas, ring, left, clock_ms)
                elif leads:
                    canvas.behind(ring, c.turned(c.arc(RING_LEDS // 2), clock_ms // 120), c.CYAN + c.RESTING)

    def _mark_empty_houses(self) -> None:
        position = self._position
        for player in range(position.players):
            for house in range(position.holes):
                if not position.house(player, house):
                    self._mark(position.pit(player, house))
        if not self._marked:
            for pit in range(len(self.seating)):
                self._mark(pit)

    def _mark(self, pit: int) -> None:
        self._marked_pits[self._marked] = pit
        self._marked += 1


def draw_handful(canvas: c.Canvas, ring: int, landing_ring: int | None, clock_ms: int) -> None:
    """Cyan fills the chosen house, and turns where its stones will end."""
    if landing_ring is not None:
        canvas.behind(landing_ring, c.turned(c.SPOKES, clock_ms // 120), c.CYAN + c.BRIGHT)
    canvas.behind(ring, c.WHOLE, c.CYAN + c.swell(clock_ms + 400, 800, c.DIM, c.BRIGHT))  # against the count


def _held(match: "Any", player: int) -> int:
    return int(match.banked(player) if match.data[p.PHASE] == p.ROUND_OVER else match.standing(player))


def _draw_rounds(canvas: c.Canvas, ring: int, rounds: int, clock_ms: int) -> None:
    ink = c.RED + c.swell(clock_ms, 1500, c.DIM, c.BRIGHT)
    canvas.behind(ring, c.SPOKES & c.arc(RING_LEDS // _WARNING_ROUNDS * rounds), ink)
