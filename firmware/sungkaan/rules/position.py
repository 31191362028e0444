"""What all the games share: the position's bytes, sowing, and passing the turn."""

from sungkaan.compat import const

TYPE_CHECKING = const(False)  # its own, so that the compiler drops what it guards
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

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

MOST_STONES = const(255)  # any count must fit a byte

# Position.data is a game's whole state. Saves hold it as it is, so no byte may move or change its meaning.
# First come each player's houses and then their store. Two players need only 16 bytes, and a match 3 more.
SPARE = const(19)  # up to byte 47, for a game of two short rows to use as it likes
# In every game:
TURN = const(48)  # the player to move, or NOBODY
PHASE = const(49)
FIRST = const(50)  # who began this round
FINISHED = const(51)  # a bit for each of two players who has finished a turn this round
LANDED = const(52)  # a bit for each hand that has just run out
HAND = const(53)  # two bytes: stones in hand, for even and odd players
AT = const(55)  # two bytes: the pit that the hand is over
OPEN = const(57)  # two bytes: how many houses are not burnt
QUIET = const(59)  # moves since the last capture, in a game that counts them
ORIGIN = const(60)  # where the last handful was lifted
HANDFUL = const(61)  # and its size
SIZE = const(62)

NOBODY = const(255)

# Phases
TURNS = const(0)
TOGETHER = const(1)  # see two_hands.py
ROUND_OVER = const(2)  # see match.py
_STOPPED = const(3)  # by agreement


class Position:
    """A game in progress. Each game is a subclass; make one with `Setup.start()`.

    `play` makes a whole move. `lift` and `step` make it a beat at a time, for animation. None of the three
    allocates, and each tells `listener` what happens.
    """

    # A game describes itself with these, and with a docstring that gives players its rules.
    name: str  # as flags and records spell it
    title: str  # as people write it
    family = ""  # the game whose places on a board it shares: its own name, or its parent's
    kernel: str | None = None  # a module in engine/, with which the computer searches much faster
    kernel_holes = range(1, 8)  # the sizes that it can play
    holes: int  # the usual number; a position has its own
    players = 2  # likewise
    stones: int | None = None  # the usual number in a house; None is as many as there are holes
    size_option = "holes"  # or "players": the one of the two that may vary
    sizes: tuple[int, ...]
    menu_sizes: tuple[int, ...]  # those worth a tap on the board
    most_holes = 23  # that its code could play
    options: tuple[str, ...] = ()  # the optional arguments of Setup that it takes
    presets: tuple[tuple[str, object], ...] = ()  # its own (house rule, value) pairs
    barred: tuple[tuple[str, object], ...] = ()  # the pairs that it refuses
    stones_vary = False  # whether the setting `stones` applies to it
    shape = "rows"  # or "circle"
    centred = True  # whether rows shorter than the board's sit in its middle, or at its left end
    direction = "anticlockwise"
    store_name = "store"  # or "home"
    relays = False  # whether a move can run to many handfuls
    skips_origin = False  # whether a handful that goes right round passes over the house that it came from
    duty = ""  # for a player who is refused a house with stones: what `can_lift` demands
    lettered = False  # whether records may name its houses A to F and a to f
    stops = False  # whether the players may end it by agreement

    listener: "Callable[[int, int, int, int], None] | None" = None

    def __init__(self, setup: "Any", original: "Position | None" = None) -> None:
        self.setup = setup
        self.players = setup.players
        self.holes = setup.holes
        self.data: bytearray = bytearray(original.data if original else SIZE)
        if not original:
            pits = setup.position or bytes([setup.stones] * setup.holes + [0]) * setup.players
            self.data[: len(pits)] = pits
            self.data[TURN] = self.data[FIRST] = setup.first
            self.data[PHASE] = TOGETHER if setup.together else TURNS
            self.data[OPEN] = self.data[OPEN + 1] = setup.holes

    def copy(self) -> "Position":
        """The same position, with no listener."""
        return self.__class__(self.setup, self)

    def become(self, other: "Position") -> None:
        """As `copy` does, but into a position of the same setup, and without allocating."""
        self.data[:] = other.data

    # Where things are. A pit is a house or a store, known by its index in `data`.

    def pit(self, player: int, house: int) -> int:
        return player * (self.holes + 1) + house

    def store(self, player: int) -> int:
        return player * (self.holes + 1) + self.holes

    def owner(self, pit: int) -> int:
        return pit // (self.holes + 1)

    def next_pit(self, pit: int, player: int) -> int:
        """The order of sowing. Unless a game says otherwise, it is every house and no store."""
        row = self.holes + 1
        pit += 2 if pit % row == self.holes - 1 else 1
        return pit % (row * self.players)

    def landing(self, house: int, player: int) -> int:
        """The pit where this house's first handful ends."""
        origin = pit = self.pit(player, house)
        for _ in range(self.data[origin]):
            pit = self._next_drop(pit, player, origin)
        return pit

    # What they hold

    def house(self, player: int, house: int) -> int:
        return self.data[player * (self.holes + 1) + house]

    def banked(self, player: int) -> int:
        return self.data[self.store(player)]

    def stones_in_row(self, player: int) -> int:
        data = self.data
        store = self.store(player)
        total = 0
        for pit in range(store - self.holes, store):
            total += data[pit]
        return total

    def has_stones(self, player: int) -> bool:
        """Whether the player's row has any. It is quicker than counting them."""
        data, holes = self.data, self.holes
        start = player * (holes + 1)
        for pit in range(start, start + holes):  # noqa: SIM110 (any() would allocate a generator)
            if data[pit]:
                return True
        return False

    def hand(self, player: int) -> int:
        if self.players > 2 and player != self.data[TURN]:
            return 0
        return self.data[HAND + player % 2]

    def hand_pit(self, player: int) -> int:
        """The pit that the hand is over, while the player is moving."""
        return self.data[AT + player % 2]

    def open_houses(self, player: int) -> int:
        return self.data[OPEN + player % 2]

    # How the game stands

    def turn(self) -> int | None:
        """Who chooses next, or None at the end. When two may choose, this is the round's first player."""
        return None if self.is_over() else self.data[TURN]

    def is_over(self) -> bool:
        return self.data[TURN] == NOBODY

    def ending(self) -> str | None:
        """A word for why the game is over (docs/rules.md lists them), or None while it goes on."""
        if not self.is_over():
            return None
        return "stopped" if self.data[PHASE] == _STOPPED else self.reason_to_end()

    def rounds_left(self) -> int | None:
        """Turns each before a lack of captures ends the game, or None if it never does."""
        return None

    def moves_remembered(self) -> int:
        """How many of the latest moves the rules look back over. `data` has no room for them."""
        return 0

    def leads(self, player: int) -> bool:
        """Whether no store is fuller than this player's."""
        for other in range(self.players):  # noqa: SIM110 (all() would allocate a generator)
            if self.banked(other) > self.banked(player):
                return False
        return True

    def winners(self) -> list[int]:
        return list(filter(self.leads, range(self.players))) if self.is_over() else []

    # What may be done

    def has_landed(self) -> bool:
        """Whether a hand has just run out, so that the next `step` settles what it landed on."""
        return self.data[LANDED] != 0

    def is_moving(self) -> bool:
        """Whether `step` has work to do."""
        data = self.data
        return data[LANDED] + data[HAND] + data[HAND + 1] > 0

    def may_choose(self, player: int) -> bool:
        return player == self.data[TURN] != NOBODY and not self.is_moving()

    def is_legal(self, house: int, player: int) -> bool:
        return 0 <= house < self.holes and self.may_choose(player) and self.can_lift(house, player)

    def can_lift(self, house: int, player: int) -> bool:
        """Whether the player could choose this house on their turn."""
        return self.data[player * (self.holes + 1) + house] > 0

    def legal_moves(self, player: int | None = None) -> list[int]:
        mover = self.data[TURN] if player is None else player
        if not self.may_choose(mover):
            return []
        return [house for house in range(self.holes) if self.can_lift(house, mover)]

    def can_stop(self) -> bool:
        return self.stops and not self.is_over() and not self.is_moving()

    # Doing it

    def play(self, house: int, player: int | None = None) -> None:
        """Make a move, up to the next choice or the end of the game."""
        mover = self.data[TURN] if player is None else player
        self.lift(house, mover)
        if not self.listener and self._hurry(mover):
            return
        while self.is_moving():
            self.step()

    def lift(self, house: int, player: int) -> None:
        """Begin a move."""
        if not self.is_legal(house, player):
            raise ValueError("illegal move")
        self._lift(player, player * (self.holes + 1) + house)

    def step(self) -> None:
        """One beat: the hand drops a stone or, if it has run out, sees what it has landed on."""
        data = self.data
        landed = data[LANDED]
        if landed:
            data[LANDED] = 0
            self._land(landed)
        else:
            self._drop(data[TURN])

    def stop(self) -> None:
        """End the game by agreement."""
        if not self.can_stop():
            raise ValueError("illegal move")
        self._end()
        self.data[PHASE] = _STOPPED

    # What a game writes for itself

    if TYPE_CHECKING:  # only declared, since an empty method would take memory

        def reason_to_end(self) -> str | None:
            """A word for the rule that ends the game as the stones lie, if any does."""

        def recall(self, pits: bytes) -> None:
            """With `moves_remembered`: `data` is restored, and those moves lifted these, as far as known."""

        def _land(self, landed: int) -> None:
            """Capture, and pass the turn or end the game. `landed` has a bit for each hand that ran out."""

    def _hurry(self, player: int) -> bool:
        """Nobody is watching, so a game may do at once what the steps would. Gives whether none is left."""
        return False

    def _end(self) -> None:
        """Unless a game says otherwise, each player banks what is left in their row."""
        for player in range(self.players):
            for house in range(self.holes):
                self._capture(SWEEP, player, self.pit(player, house))
        self.data[TURN] = NOBODY

    # What a game builds its rules from

    def _tell(self, event: int, player: int, pit: int, stones: int) -> None:
        if self.listener:
            self.listener(event, player, pit, stones)

    def _lift(self, player: int, pit: int) -> None:
        data = self.data
        hand = player & 1
        stones = data[HAND + hand] = data[HANDFUL] = data[pit]
        data[AT + hand] = data[ORIGIN] = pit
        data[pit] = 0
        if self.listener:  # as `_tell` does, less a call in every move
            self.listener(LIFT, player, pit, stones)

    def _next_drop(self, pit: int, player: int, start: int) -> int:
        pit = self.next_pit(pit, player)
        return self.next_pit(pit, player) if pit == start and self.skips_origin else pit

    def _drop(self, player: int) -> None:
        data = self.data
        hand = player & 1
        pit = data[AT + hand] = self._next_drop(data[AT + hand], player, data[ORIGIN])
        data[pit] += 1
        data[HAND + hand] -= 1
        if not data[HAND + hand]:
            data[LANDED] |= 1 << hand
        self._tell(DROP, player, pit, 1)

    def _capture(self, event: int, player: int, pit: int) -> int:
        """Move a pit's stones to the player's store. Gives how many there were."""
        data = self.data
        stones = data[pit]
        if stones:
            data[pit] = 0
            data[self.store(player)] += stones
            self._tell(event, player, pit, stones)
        return stones

    def _pass_turn(self, mover: int) -> None:
        """Give the turn to the next player who has stones, if anyone has."""
        players = self.players
        player = (mover + 1) % players
        while not self.has_stones(player):
            if player == mover:
                self.data[TURN] = NOBODY
                return
            player = (player + 1) % players
        self.data[TURN] = player
        skipped = (mover + 1) % players
        while skipped != player:
            self._tell(SKIP, skipped, self.store(skipped), 0)
            skipped = (skipped + 1) % players
