"""Kalah, the game sold as "Mancala"."""

from sungkaan.rules import position as p


class Kalah(p.Position):
    def _land(self, landed: int) -> None:
        data = self.data
        mover = data[p.TURN]
        last = data[p.AT + mover]
        at_home = last == self.store(mover)
        in_empty_house = not at_home and self.owner(last) == mover and data[last] == 1
        if in_empty_house and self._capture(p.HANTUK, mover, 2 * self.holes - last):
            self._capture(p.HANTUK, mover, last)
        if not (self.stones_in_row(0) and self.stones_in_row(1)):
            for player in range(2):
                for house in range(self.holes):
                    self._capture(p.SWEEP, player, self.pit(player, house))
            data[p.TURN] = p.NOBODY
        elif at_home:
            self._tell(p.AGAIN, mover, last, 0)
        else:
            data[p.TURN] = 1 - mover
