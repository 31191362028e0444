"""What all the games share: the position's bytes, sowing, and passing the turn."""

try:
    from micropython import const  # so that on a Pico the rules load nothing but themselves
except ImportError:
    from sungkaan.compat import const  # type: ignore[assignment]

_TYPE_CHECKING = const(False)  # unlike the one in compat, this leaves no names on the heap

if _TYPE_CHECKING:
    from collections.abc import Callable

    from sungkaan.rules.setup import Setup

# Events, sent to the listener as (event, player, pit, stones).
LIFT = const(0)
DROP = const(1)
SAKA = const(2)  # SAKA to SWEEP are the captures: the stones go from the pit to the player's store
HANTUK = const(3)
EAT = const(4)
SWEEP = const(5)
AGAIN = const(6)
SKIP = const(7)
ROUND = const(8)  # a round of a match is over, and this player won or shared it

# Position.data holds each player's houses and then their store, and from byte 48 on:
TURN = const(48)  # the player to move, or NOBODY
PHASE = const(49)
FIRST = const(50)  # who began this round
FINISHED = const(51)  # a bit for each Sungka player who has finished a turn this round
LANDED = const(52)  # a bit for each hand that has just run out
HAND = const(53)  # two bytes: stones in hand, for even and odd players
AT = const(55)  # two bytes: the pit that the hand is over
OPEN = const(57)  # two bytes: how many houses are not burnt
QUIET = const(59)  # moves since Kara's last capture
ORIGIN = const(60)  # where the last handful was lifted
HANDFUL = const(61)  # and its size
SIZE = const(62)

NOBODY = const(255)

# Phases
TURNS = const(0)
TOGETHER = const(1)
ROUND_OVER = const(2)


class Position:
    """A game in progress. Make one with `Setup.start()`.

    `play` makes a whole move. `lift` and `step` make it a beat at a time, for animation. None of the three
    allocates, and each tells `listener` what happens.
    """

    def __init__(self, setup: "Setup") -> None:
        self.setup = setup
        self.players = setup.players
        self.holes = setup.holes
        self.listener: Callable[[int, int, int, int], None] | None = None
        self.data = data = bytearray(SIZE)
        for player in range(self.players):
            for house in range(self.holes):
                data[self.pit(player, house)] = setup.stones
        data[TURN] = data[FIRST] = setup.first
        data[PHASE] = TOGETHER if setup.together else TURNS
        data[OPEN] = data[OPEN + 1] = self.holes

    def copy(self) -> "Position":
        twin = self.setup.start()
        twin.data[:] = self.data
        return twin

    def pit(self, player: int, house: int) -> int:
        """The house's index in `data`."""
        return player * (self.holes + 1) + house

    def store(self, player: int) -> int:
        """The store's index in `data`."""
        return player * (self.holes + 1) + self.holes

    def owner(self, pit: int) -> int:
        return pit // (self.holes + 1)

    def stones_in_row(self, player: int) -> int:
        total = 0
        for pit in range(self.pit(player, 0), self.store(player)):
            total += self.data[pit]
        return total

    def turn(self) -> int | None:
        """Who chooses next, or None at the end. When two may choose, this is the round's first player."""
        return None if self.is_over() else self.data[TURN]

    def is_over(self) -> bool:
        return self.data[TURN] == NOBODY

    def is_moving(self) -> bool:
        """Whether `step` has work to do. In a simultaneous opening one hand waits while the other chooses."""
        data = self.data
        if data[LANDED] or data[PHASE] == ROUND_OVER:
            return True
        if data[PHASE] == TOGETHER:
            return data[HAND] > 0 and data[HAND + 1] > 0
        return data[HAND] + data[HAND + 1] > 0

    def may_choose(self, player: int) -> bool:
        if self.is_moving():
            return False
        if self.data[PHASE] == TOGETHER:
            return 0 <= player < 2 and not self.data[HAND + player]
        return self.data[TURN] == player

    def is_legal(self, house: int, player: int) -> bool:
        return 0 <= house < self.holes and self.may_choose(player) and self.data[self.pit(player, house)] > 0

    def legal_moves(self, player: int | None = None) -> list[int]:
        mover = self.data[TURN] if player is None else player
        moves = []
        for house in range(self.holes):  # a comprehension is a second function on the heap
            if not self.is_over() and self.is_legal(house, mover):
                moves.append(house)
        return moves

    def leads(self, player: int) -> bool:
        """Whether no store is fuller than this player's."""
        for other in range(self.players):  # all() would allocate a generator
            if self.data[self.store(other)] > self.data[self.store(player)]:
                return False
        return True

    def winners(self) -> list[int]:
        return list(filter(self.leads, range(self.players))) if self.is_over() else []

    def landing(self, house: int, player: int) -> int:
        """The pit where this house's first handful ends."""
        pit = self.pit(player, house)
        for _ in range(self.data[pit]):
            pit = self.next_pit(pit, player)
        return pit

    def next_pit(self, pit: int, player: int) -> int:
        """Sowing visits open houses and the mover's own store."""
        row = self.holes + 1
        while True:
            pit = (pit + 1) % (2 * row)
            owner = pit // row
            if pit % row < self.data[OPEN + owner] or (owner == player and pit % row == self.holes):
                return pit

    def play(self, house: int, player: int | None = None) -> None:
        """Make a move, up to the next choice or the end of the game."""
        self.lift(house, self.data[TURN] if player is None else player)
        while self.is_moving():
            self.step()

    def lift(self, house: int, player: int) -> None:
        """Begin a move."""
        if self.is_over() or not self.is_legal(house, player):
            raise ValueError("illegal move")
        self._lift(player, self.pit(player, house))
        if self.data[PHASE] == TOGETHER:
            self.data[TURN] = 1 - player

    def step(self) -> None:
        """One beat: each hand drops a stone, or the hands that ran out see what they have landed on."""
        data = self.data
        landed = data[LANDED]
        if landed:
            data[LANDED] = 0
            self._land(landed)
            return
        for hand in range(2):
            if data[HAND + hand]:
                player = hand if self.players == 2 else data[TURN]
                pit = data[AT + hand] = self.next_pit(data[AT + hand], player)
                data[pit] += 1
                data[HAND + hand] -= 1
                if not data[HAND + hand]:
                    data[LANDED] |= 1 << hand
                self._tell(DROP, player, pit, 1)

    if _TYPE_CHECKING:

        def _land(self, landed: int) -> None:
            """Each family has its own. `landed` has a bit for each hand that has just run out."""

    def _tell(self, event: int, player: int, pit: int, stones: int) -> None:
        if self.listener:
            self.listener(event, player, pit, stones)

    def _lift(self, player: int, pit: int) -> None:
        data = self.data
        stones = data[HAND + (player & 1)] = data[HANDFUL] = data[pit]
        data[AT + (player & 1)] = data[ORIGIN] = pit
        data[pit] = 0
        self._tell(LIFT, player, pit, stones)

    def _capture(self, event: int, player: int, pit: int) -> int:
        stones = self.data[pit]
        if stones:
            self.data[pit] = 0
            self.data[self.store(player)] += stones
            self._tell(event, player, pit, stones)
        return stones

    def _pass_turn(self, mover: int) -> None:
        """Give the turn to the next player who has stones, if anyone has."""
        for gap in range(1, self.players + 1):
            player = (mover + gap) % self.players
            if self.stones_in_row(player):
                self.data[TURN] = player
                for passed in range(1, gap):
                    skipped = (mover + passed) % self.players
                    self._tell(SKIP, skipped, self.store(skipped), 0)
                return
        self.data[TURN] = NOBODY
