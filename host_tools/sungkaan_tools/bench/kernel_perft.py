"""Three ways to count leaves on the chip: the engine's kernel, the rules core, and tight bytecode."""

from array import array

from sungkaan.compat import TYPE_CHECKING, const, micropython
from sungkaan.engine import kernels, search
from sungkaan.engine.pointers import boxed, ptr8, ptr32, uint

if TYPE_CHECKING:
    from sungkaan.rules import Position, Setup

# As in search.py
_TURN = const(12)
_MOVE = const(13)
_BANKED = const(17)
_STAKE = const(18)

# A frame is a copy of the state's first words, with the move in hand in the place of _MOVE.
_FRAME_BYTES = const(4 * (_MOVE + 1))


class KernelPerft:
    def __init__(self, setup: "Setup") -> None:
        self._kernel = kernels.module_for(setup)
        self._position = setup.start()
        self._state = array("I", range(search.STATE_WORDS))
        self._play = self._kernel.prepare(self._state, self._position, setup.first, (0,))

    def leaves(self, depth: int) -> int:
        self._kernel.load(self._state, self._position)
        return _count(self._state, array("I", range(depth * _FRAME_BYTES // 4)), self._play, depth)


@micropython.viper
def _count(state: ptr32, frame: ptr32, play: object, depth: int) -> int:
    stack = frame
    state_object = boxed(state)
    holes, more_words = state[int(search.HOLES)], state[int(search.BOARD_WORDS)] - 4
    last_offset = (depth - 1) * _FRAME_BYTES
    offset = leaves = 0
    while True:
        frame[0] = state[0]
        frame[1] = state[1]
        frame[2] = state[2]
        frame[3] = state[3]
        if more_words:
            for word in range(4, 4 + more_words):
                frame[word] = state[word]
        frame[_TURN] = state[_TURN]
        move = holes + 1
        while True:
            move -= 1
            if not move:
                if not offset:
                    return leaves
                offset -= _FRAME_BYTES
                frame = ptr32(uint(stack) + offset)
                move = frame[_MOVE]
            elif ptr8(frame)[(frame[_TURN] & 255) - move]:
                state[0] = frame[0]
                state[1] = frame[1]
                state[2] = frame[2]
                state[3] = frame[3]
                if more_words:
                    for word in range(4, 4 + more_words):
                        state[word] = frame[word]
                state[_TURN] = frame[_TURN]
                state[_MOVE] = move
                play(state_object)  # type: ignore[operator]
                if offset - last_offset and state[_STAKE]:
                    break
                if state[_BANKED]:  # or else the kernel refused the move
                    leaves += 1
        frame[_MOVE] = move
        offset += _FRAME_BYTES
        frame = ptr32(uint(stack) + offset)


def core_leaves(position: "Position", depth: int) -> int:
    if not depth or position.is_over():
        return 1
    leaves = 0
    for house in position.legal_moves():
        child = position.copy()
        child.play(house)
        leaves += core_leaves(child, depth - 1)
    return leaves


def plain_leaves(board: bytearray, player: int, depth: int) -> int:
    """Only `sungka-modern` on 7 holes, as the C baseline counts it: no call within a move, and no options."""
    leaves = 0
    home = 8 * player + 7
    for pit in range(home - 7, home):
        if not board[pit]:
            continue
        child = bytearray(board)
        while True:
            hand = child[pit]
            child[pit] = 0
            while hand:
                pit = (pit + 1) & 15
                if pit != home ^ 8:
                    child[pit] += 1
                    hand -= 1
            if pit == home or child[pit] == 1:
                break
        if pit != home and pit >> 3 == player and child[14 - pit]:
            child[home] += child[14 - pit] + 1
            child[14 - pit] = child[pit] = 0
        chooser = player if pit == home else 1 - player
        if not any(child[8 * chooser : 8 * chooser + 7]):
            chooser = 1 - chooser
            if not any(child[8 * chooser : 8 * chooser + 7]):
                leaves += 1
                continue
        leaves += 1 if depth == 1 else plain_leaves(child, chooser, depth - 1)
    return leaves
