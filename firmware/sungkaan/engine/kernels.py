"""Finds a game's kernel: the module that makes its moves for the search, in a state that search.py lays out.

A kernel reads the rules from the game's class, so every variant of a game can share it. `KernelModule` is
what it offers.

MicroPython folds a constant only in the module that defines it, and to look one up costs more than a whole
lap of sowing. So a kernel repeats the few names of search.py that its viper code uses, and a test holds
them equal.

Viper keeps only the first two locals in registers, takes three times as long over `a[i] += b` as over
`a[i] = a[i] + b`, and tests a number for zero faster than it compares two. The hot paths are written to suit.
"""

from sungkaan.compat import const, micropython
from sungkaan.engine import search
from sungkaan.engine.pointers import ptr8, ptr32

TYPE_CHECKING = const(False)  # its own, so that the compiler drops what it guards
if TYPE_CHECKING:
    from array import array
    from collections.abc import Callable, Sequence
    from typing import Any, Protocol, TypeAlias

    from sungkaan.rules import Position, Setup

    State: TypeAlias = array[int]
    Kernel: TypeAlias = Callable[[State], object]
    # The depth that passing the turn uses, the depth that each iteration adds, and the evaluation's weights.
    Style: TypeAlias = tuple[int, int, tuple[int, ...]]

    class KernelModule(Protocol):
        def style(self, setup: Setup) -> Style:
            """How best to search this game."""

        def prepare(self, state: State, position: Position, player: int, weights: Sequence[int]) -> Kernel:
            """Describe the game in the state. Gives the function that makes MOVE and reports on it."""

        def load(self, state: State, position: Position) -> None:
            """Put the position on the state's board, with HERO to choose."""

        def tolerance(self, position: Position) -> int:
            """Only where a stone is too much: how far below the best a move may score, and be chosen."""

        def prepare_modesty(self, state: State, allowance: int) -> Kernel:
            """Only for a game with relays: make it one of banking no more than this in the hero's turn."""


def name_for(setup: "Setup") -> str | None:
    """The game's kernel, or None if it has none, is too large for it, or has rules that it cannot know."""
    game: Any = setup.variant
    while "kernel" not in game.__dict__:
        for name, value in game.__dict__.items():
            if name == "skips_origin" or (callable(value) and name != "landing_rule"):
                return None
        game = game.__bases__[0]
    return game.kernel if setup.holes in game.kernel_holes else None


def module_for(setup: "Setup") -> "KernelModule":
    name = name_for(setup)
    if not name:
        raise ValueError("no kernel plays this game")
    module: KernelModule = __import__("sungkaan.engine." + name, None, None, ["*"])
    return module


def describe(state: "State", position: "Position", hero: int, move_work: int) -> None:
    """Tell the search what it must know of any game. A kernel may then set the rest of its words."""
    state[search.HOLES] = position.holes
    state[search.HERO] = hero
    state[search.MOVE_WORK] = move_work
    state[search.BOARD_WORDS] = max(4, position.players * (position.holes + 1) + 3 >> 2)
    state[search.APPRAISE] = state[search.MIRROR] = state[search.STORE_WORDS] = 0


def set_of(numbers: "Sequence[int]") -> int:
    """A bit for each number, of which none may reach 30. Some processors wrap a shift by more than that."""
    bits = 0
    for number in numbers:
        bits |= 1 << number
    return bits


def copy_pits(state: "State", position: "Position", row_bytes: int, first: int = 0) -> None:
    """Fill the board with a row for each player from `first` on. A row ends with its store."""
    copy_bytes(state, position.data, position.players, position.holes + 1, row_bytes, first)


@micropython.viper
def copy_bytes(state: ptr32, data: ptr8, players: int, pits: int, row_bytes: int, first: int) -> object:
    # As `copy_pits`, from pits that are laid out as in `Position.data`.
    for word in range(int(search.TURN)):
        state[word] = 0
    board = ptr8(state)
    for row in range(players):
        source = (first + row) % players * pits
        target = (row + 1) * row_bytes - pits
        for pit in range(pits):
            board[target + pit] = data[source + pit]
    return None
