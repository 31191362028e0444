"""Released names, for programs that hold a position's bytes. The board itself uses `kernels`."""

from sungkaan.compat import TYPE_CHECKING
from sungkaan.engine import kernel_rows
from sungkaan.engine.kernels import copy_bytes as copy_bytes
from sungkaan.engine.kernels import copy_pits as copy_pits
from sungkaan.engine.kernels import describe as describe
from sungkaan.engine.kernels import module_for as module_for
from sungkaan.engine.kernels import name_for as name_for
from sungkaan.engine.kernels import set_of as set_of
from sungkaan.engine.search import APPRAISE as APPRAISE
from sungkaan.engine.search import BANKED as BANKED
from sungkaan.engine.search import HERO as HERO
from sungkaan.engine.search import HOLES as HOLES
from sungkaan.engine.search import MOVE as MOVE
from sungkaan.engine.search import STAKE as STAKE
from sungkaan.engine.search import STATE_WORDS as STATE_WORDS
from sungkaan.engine.search import STONE as STONE
from sungkaan.engine.search import SWITCHED as SWITCHED
from sungkaan.engine.search import TURN as TURN
from sungkaan.engine.search import WORK as WORK
from sungkaan.engine.search import ZERO as ZERO

if TYPE_CHECKING:
    from collections.abc import Sequence

    from sungkaan.engine.kernels import Kernel, State
    from sungkaan.rules import Position, Setup


def prepare(
    state: "State", setup: "Setup", data: bytearray, player: int, weights: "Sequence[int]"
) -> "Kernel":
    """Set the state up for the game whose `Position.data` is given, and pick its kernel. Then call `load`."""
    return module_for(setup).prepare(state, _position(setup, data), player, weights)


def load(state: "State", setup: "Setup", data: bytearray) -> None:
    """Put the position on the state's board, with the hero to choose."""
    module_for(setup).load(state, _position(setup, data))


def prepare_modesty(state: "State", allowance: int) -> "Kernel":
    """Turn a prepared game of two rows into one of banking no more than this. Gives its kernel."""
    return kernel_rows.prepare_modesty(state, allowance)


def _position(setup: "Setup", data: bytearray) -> "Position":
    position = setup.start()
    position.data[:] = data
    if position.moves_remembered():
        position.recall(b"")
    return position
