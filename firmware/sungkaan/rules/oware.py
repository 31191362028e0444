"""Oware, by the abapa rules."""

from sungkaan.compat import TYPE_CHECKING, const, micropython, ptr8
from sungkaan.rules import position as p

if TYPE_CHECKING:
    from typing import Any

_ENDINGS = (None, "majority", "quiet", "starved", "repeated")

# Its own bytes of `data`. A brisk finish looks back along the trail: the pits lifted since the last capture.
_TRAIL_HEAD = const(24)  # from here on are the pits as they were before it
_TRAIL_LENGTH = const(47)


class Oware(p.Position):
    """Sow one handful anticlockwise round the houses, passing over the one that you emptied. If you end in
    your opponent's row and make 2 or 3, you take that house and the unbroken run of 2s and 3s before it in
    that row, unless that would take all they have. If their row is empty you must sow into it. The game ends
    when someone has more than half the seeds, when a player cannot move, after 100 moves with no capture, or
    when both agree to stop. Each then banks their own row, and the fuller store wins.
    """

    name = family = "oware"
    title = "Oware"
    kernel = "kernel_oware"
    holes = 6
    stones = 4
    sizes = menu_sizes = (6,)
    most_holes = 10
    options = ("finish",)
    presets = (("finish", "full"),)
    skips_origin = True
    lettered = True
    duty = "an empty row must be fed"
    stops = True

    # The kernel reads these too.
    captured_counts: tuple[int, ...] = (2, 3)
    grand_slam_captures = False  # whether a move may take all of the opponent's seeds
    most_quiet_moves = 100

    def __init__(self, setup: "Any", original: "Oware | None" = None) -> None:
        p.Position.__init__(self, setup, original)  # super() would slow every copy
        # This byte keeps an index into _ENDINGS, since banking the rows hides the reason.
        self._ending = max(p.SPARE, self.store(1) + 1)
        self.is_brisk = setup.finish == "brisk"
        if self.is_brisk:
            self.trail: bytearray = bytearray(original.trail if original else self.most_quiet_moves)
            self._earlier = bytearray(self.store(1) + 1)
            if not original:
                self._begin_trail()

    def become(self, other: "Any") -> None:
        self.data[:] = other.data
        if self.is_brisk:
            self.trail[:] = other.trail

    def moves_remembered(self) -> int:
        return self.data[_TRAIL_LENGTH]

    def recall(self, pits: bytes) -> None:
        if len(pits) == self.moves_remembered():
            self.trail[: len(pits)] = pits
        else:
            self._begin_trail()

    def trail_head(self) -> bytearray:
        """The pits as they were before the trail. The next call or move uses the same bytes again."""
        for pit in range(len(self._earlier)):
            self._earlier[pit] = self.data[_TRAIL_HEAD + pit]
        return self._earlier

    def can_lift(self, house: int, player: int) -> bool:
        seeds = self.house(player, house)
        feeds = house + seeds >= self.holes
        return feeds or (seeds > 0 and self.has_stones(1 - player))

    def rounds_left(self) -> int:
        return (self.most_quiet_moves - self.data[p.QUIET] + 1) // 2

    def reason_to_end(self) -> str | None:
        if self.is_over():
            return _ENDINGS[self.data[self._ending]]
        if 2 * max(self.banked(0), self.banked(1)) > self.setup.total_stones():
            return "majority"
        if self.is_brisk and self._is_repeated():
            return "repeated"
        if self.data[p.QUIET] >= self.most_quiet_moves:
            return "quiet"
        for house in range(self.holes):
            if self.can_lift(house, self.data[p.TURN]):
                return None
        return "starved"

    def _land(self, landed: int) -> None:
        data = self.data
        mover = data[p.TURN]
        data[p.QUIET] = 0 if self._reap(mover) else data[p.QUIET] + 1
        data[p.TURN] = 1 - mover
        if self.is_brisk:
            self._extend_trail()
        ending = self.reason_to_end()
        if ending:
            data[self._ending] = _ENDINGS.index(ending)
            self._end()

    def _reap(self, mover: int) -> int:
        """Capture backwards from the last seed. Gives how many were taken."""
        pit = last = self.hand_pit(mover)
        opponent = 1 - mover
        seeds = 0
        while self.pit(opponent, 0) <= pit < self.store(opponent) and self.data[pit] in self.captured_counts:
            seeds += self.data[pit]
            pit -= 1
        if seeds == self.stones_in_row(opponent) and not self.grand_slam_captures:
            return 0
        for taken in range(last, pit, -1):
            self._capture(p.EAT, mover, taken)
        return seeds

    def _begin_trail(self) -> None:
        self.data[_TRAIL_LENGTH] = 0
        for pit in range(len(self._earlier)):
            self.data[_TRAIL_HEAD + pit] = self.data[pit]

    def _extend_trail(self) -> None:
        data = self.data
        if data[p.QUIET]:
            self.trail[data[_TRAIL_LENGTH]] = data[p.ORIGIN]
            data[_TRAIL_LENGTH] += 1
        else:
            self._begin_trail()

    def _is_repeated(self) -> bool:
        """Sows the trail again, since its positions would take fourteen times the memory of its moves."""
        return _passes_through(self.data, self.trail_head(), self.trail, self.moves_remembered(), self.holes)


@micropython.viper
def _passes_through(pits: ptr8, earlier: ptr8, trail: ptr8, length: int, holes: int) -> bool:
    # Whether the same player had these pits on the way. In bytecode a long trail would take two frames.
    last_store = 2 * holes + 1
    # Seeds only go forwards, so a position cannot come round again until every house has been lifted.
    for index in range(length - 2 * holes + 1):
        pit = 0
        while pit < last_store and earlier[pit] == pits[pit]:
            pit += 1
        if pit == last_store and not (length - index) & 1:
            return True
        pit = origin = trail[index]
        hand, earlier[origin] = earlier[origin], 0
        while hand:
            pit = (pit + 1) % last_store
            if pit != origin and pit != holes:
                earlier[pit] += 1
                hand -= 1
    return False
