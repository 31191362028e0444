"""Both Sungka rule sets, with the simultaneous opening and matches."""

from sungkaan.rules import position as p


class Sungka(p.Position):
    def step(self) -> None:
        if self.data[p.PHASE] == p.ROUND_OVER:
            self._refill()
        else:
            p.Position.step(self)

    def _land(self, landed: int) -> None:
        # Both hands finish each stage before the next begins, so that neither seat is favoured.
        data = self.data
        has_saka = self.setup.game == "sungka"
        collided = landed == 3 and data[p.AT] == data[p.AT + 1]
        stopped = hantuk = took = 0
        for player in range(2):
            bit = landed & 1 << player
            pit = data[p.AT + player]
            if not bit or pit == self.store(player):
                continue
            own = self.owner(pit) == player
            saka = has_saka and pit == self.pit(player, data[p.OPEN + player] - 1)
            if data[pit] > 1 and not saka and (own or not collided):
                self._lift(player, pit)
                continue
            stopped |= bit
            if own and data[pit] == 1:
                hantuk |= bit
            if saka:
                self._capture(p.SAKA, player, pit)
        for player in range(2):
            if hantuk >> player & 1 and self._capture(p.HANTUK, player, 2 * self.holes - data[p.AT + player]):
                took |= 1 << player
        for player in range(2):
            pit = data[p.AT + player]
            if took >> player & 1 and not has_saka:
                self._capture(p.HANTUK, player, pit)
            if landed >> player & 1 and pit == self.store(player):
                if self.stones_in_row(player):
                    self._tell(p.AGAIN, player, pit, 0)
                else:
                    stopped |= 1 << player
        self._give_turn(stopped)

    def _give_turn(self, stopped: int) -> None:
        data = self.data
        first = data[p.FIRST]
        data[p.FINISHED] |= stopped
        if data[p.PHASE] == p.TURNS:
            if stopped:
                self._pass_turn(data[p.TURN])
        elif not stopped:
            data[p.TURN] = 1 - first if data[p.HAND + first] else first
        else:
            # What is left of the opening is an ordinary turn, so whoever stopped first moves next.
            data[p.PHASE] = p.TURNS
            if stopped == 3:
                self._pass_turn(1 - first)
            else:
                data[p.TURN] = stopped & 1
        if self.is_over() and self.setup.match:
            self._end_round()

    def _end_round(self) -> None:
        data = self.data
        if min(data[self.store(0)], data[self.store(1)]) < self.setup.stones:
            return
        data[p.PHASE] = p.ROUND_OVER
        other = 1 - data[p.FIRST]
        if self.leads(other):
            data[p.FIRST] = other
        data[p.TURN] = data[p.FIRST]
        for player in range(2):
            if self.leads(player):
                self._tell(p.ROUND, player, self.store(player), 0)

    def _refill(self) -> None:
        data = self.data
        stones = self.setup.stones
        for player in range(2):
            houses = data[p.OPEN + player] = min(self.holes, data[self.store(player)] // stones)
            data[self.store(player)] -= houses * stones
            for house in range(houses):
                data[self.pit(player, house)] = stones
        data[p.FINISHED] = 0
        data[p.PHASE] = p.TURNS  # only the first round can open together: the winner starts the next
