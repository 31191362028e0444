"""Both readings of Kara, for 2 to 12 players."""

from sungkaan.rules import position as p


class Kara(p.Position):
    def next_pit(self, pit: int, player: int) -> int:
        return (pit + 2) % (4 * self.players) if pit & 3 == 2 else pit + 1

    def moves_left(self) -> int:
        """How many more moves without a capture end the game."""
        counters = 0
        for player in range(self.players):
            counters += self.stones_in_row(player)
        return 0 if counters < 2 else self.players * min(2 * counters, 20) - self.data[p.QUIET]

    def stop(self) -> None:
        """End the game by agreement."""
        if self.is_over() or self.is_moving():
            raise ValueError("illegal move")
        self.data[p.TURN] = p.NOBODY

    def _land(self, landed: int) -> None:
        data = self.data
        mover = data[p.TURN]
        last = data[p.AT + (mover & 1)]
        eaten = 0
        if self.owner(last) != mover or last & 3 == 2:
            houses = 3 * self.players
            pit = data[p.ORIGIN]
            for _ in range(min(houses, data[p.HANDFUL]) if self.setup.game == "kara" else houses):
                pit = self.next_pit(pit, mover)
                if self.owner(pit) != mover and data[pit] in (2, 4, 6):
                    eaten += self._capture(p.EAT, mover, pit)
        data[p.QUIET] = 0 if eaten else data[p.QUIET] + 1
        if self.moves_left() > 0:
            self._pass_turn(mover)
        else:
            data[p.TURN] = p.NOBODY
