"""Both readings of Kâra, for 2 to 12 players."""

from sungkaan.rules import position as p


class Kara(p.Position):
    """Sow one handful anticlockwise round everybody's houses. End in an opponent's house, or in your own
    right-hand one, and you eat each opponent's house that you sowed into and that holds 2, 4 or 6. The game
    ends when fewer than two counters are left, when nobody has eaten for a long time, or when all agree to
    stop. The fullest store wins.
    """

    name = family = "kara"
    title = "Kâra"
    kernel = "kernel_kara"
    kernel_holes = range(3, 4)
    holes = 3
    players = 4
    stones = 7
    size_option = "players"
    sizes = menu_sizes = tuple(range(2, 13))
    options = ("finish",)
    presets = (("finish", "full"),)
    shape = "circle"
    stops = True

    # The kernel reads these too.
    eaten_counts: tuple[int, ...] = (2, 4, 6)
    own_eating_houses: tuple[int, ...] = (2,)  # a move eats if it ends in one of these, or in an opponent's
    eats_unsown = False  # whether it eats houses that it did not sow into
    fewest_counters = 2  # that the game goes on with
    rounds_per_counter = 2  # without a capture, before the game ends
    most_quiet_rounds = 20

    def most_quiet_moves(self) -> int:
        """How many in a row without a capture end the game, however many counters are left."""
        most: int = self.players * self.most_quiet_rounds
        return min(most, max(24, 3 * self.players)) if self.setup.finish == "brisk" else most

    def moves_left(self) -> int:
        """How many more moves without a capture end the game."""
        counters = self._counters()
        if counters < self.fewest_counters:
            return 0
        rounds = 1 if self._is_decided(counters) else self.rounds_per_counter * counters
        return min(self.players * rounds, self.most_quiet_moves()) - self.data[p.QUIET]

    def rounds_left(self) -> int:
        return (self.moves_left() + self.players - 1) // self.players

    def reason_to_end(self) -> str | None:
        if self.moves_left() > 0:
            return None
        counters = self._counters()
        if counters < self.fewest_counters:
            return "few"
        return "decided" if self._is_decided(counters) else "quiet"

    def _is_decided(self, counters: int) -> bool:
        """Whether the finish is brisk, and nobody could equal the leader even with all these counters."""
        if self.setup.finish != "brisk":
            return False
        first = second = 0
        for player in range(self.players):
            banked = self.banked(player)
            first, second = max(first, banked), max(second, min(first, banked))
        return first > second + counters

    def _counters(self) -> int:
        counters = 0
        for player in range(self.players):
            counters += self.stones_in_row(player)
        return counters

    def _land(self, landed: int) -> None:
        data = self.data
        mover = data[p.TURN]
        last = self.hand_pit(mover)
        eats = self.owner(last) != mover or last - self.pit(mover, 0) in self.own_eating_houses
        if eats and self._eat(mover):
            data[p.QUIET] = 0
        else:
            data[p.QUIET] += 1
        if self.reason_to_end():
            self._end()
        else:
            self._pass_turn(mover)

    def _eat(self, mover: int) -> int:
        houses = self.holes * self.players
        reach = houses if self.eats_unsown else min(houses, self.data[p.HANDFUL])
        pit = self.data[p.ORIGIN]
        eaten = 0
        for _ in range(reach):
            pit = self.next_pit(pit, mover)
            if self.data[pit] in self.eaten_counts and self.owner(pit) != mover:
                eaten += self._capture(p.EAT, mover, pit)
        return eaten

    def _end(self) -> None:
        self.data[p.TURN] = p.NOBODY  # counters left in the houses count for nobody


class DaviesKara(Kara):
    """Sow one handful anticlockwise round everybody's houses. End in an opponent's house, or in your own
    right-hand one, and you eat every opponent's house that holds 2, 4 or 6, sown into or not. The game ends
    when fewer than two counters are left, when nobody has eaten for a long time, or when all agree to stop.
    The fullest store wins.
    """

    name = "kara-davies"
    title = "Davies' Kâra"
    eats_unsown = True
