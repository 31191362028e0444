"""Max-n search for Kara, the rival that the engine's paranoid search is measured against.

Every player seeks their own lead over the best of the others. It takes the place of `search.advance`, on the
same stack and kernel and for the same budget, and its root frame reads the same.
"""

from sungkaan.compat import const, micropython
from sungkaan.engine.pointers import ptr8, ptr32, uint

# These repeat the engine's, so that they are folded.
_TURN = const(12)
_MOVE = const(13)
_STAKE = const(16)
_WORK = const(18)
_WORDS = const(21)
_APPRAISE = const(23)
_ZERO = const(1 << 14)
_STONE = const(32)
_NODES = const(0)
_OFFSET = const(1)
_ROOT = const(3)
_MOVES = const(0)
_BEST = const(3)
_LINE = const(4)
_DEPTH = const(5)
_GUESSED = const(6)
_FRAME_TURN = const(13)
_BOARD = const(14)
_STACK_WORDS = const(1352)


@micropython.viper
def advance(state: ptr32, stack: ptr32, table: object, play: object, work_limit: int) -> bool:
    # After its own board, a frame holds the board at the end of its best line.
    players = state[_WORDS]
    frame_bytes = 4 * (_BOARD + 2 * players)
    offset = stack[_OFFSET]
    state[_APPRAISE] = 0
    while True:
        frame = ptr32(uint(stack) + offset)
        if frame[_MOVES]:
            if state[_WORK] >= work_limit:
                stack[_OFFSET] = offset
                return False
            for word in range(players):
                state[word] = frame[_BOARD + word]
            state[_TURN] = frame[_FRAME_TURN]
            state[_MOVE] = frame[_MOVES] & 7
            play(state)  # type: ignore[operator]
            stack[_NODES] += 1
            depth = frame[_DEPTH] - 1
            if state[_STAKE] and depth and offset + 2 * frame_bytes <= 4 * _STACK_WORDS:
                offset += frame_bytes
                frame = ptr32(uint(stack) + offset)
                for word in range(players):
                    frame[_BOARD + word] = state[word]
                frame[_FRAME_TURN] = state[_TURN]
                frame[_DEPTH] = depth
                frame[_MOVES] = frame[_BEST] = frame[_GUESSED] = 0
                for move in range(1, 4):
                    if ptr8(state)[(state[_TURN] & 255) - move]:
                        frame[_MOVES] = frame[_MOVES] << 3 | move
                state[_WORK] += 3 + (players >> 1)
                continue
            outcome = state
            line = 0
            frame[_GUESSED] |= state[_STAKE]
        else:
            if offset == 4 * _ROOT:
                return True
            outcome = ptr32(uint(frame) + 4 * (_BOARD + players))
            line = frame[_LINE]
            guessed = frame[_GUESSED]
            offset -= frame_bytes
            frame = ptr32(uint(stack) + offset)
            frame[_GUESSED] |= guessed

        mover = frame[_FRAME_TURN] >> 2 & 63
        most = 0
        for word in range(players):
            if word != mover and outcome[word] >> 24 & 255 > most:
                most = outcome[word] >> 24 & 255
        score = _ZERO + ((outcome[mover] >> 24 & 255) - most) * _STONE
        if score > frame[_BEST]:
            frame[_BEST] = score
            frame[_LINE] = (line << 3 | frame[_MOVES] & 7) & 0x3FFFFFFF
            for word in range(players):
                frame[_BOARD + players + word] = outcome[word]
        frame[_MOVES] >>= 3
