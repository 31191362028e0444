"""The search's memory. A board makes it at start-up, and loads the search itself only when it is needed."""

from array import array

from sungkaan.compat import const

TABLE_BYTES = const(16384)
_SMALL_TABLE_BYTES = const(512)
STATE_WORDS = const(1464)
STACK_WORDS = const(1353)


class Tables:
    """With small ones the search forgets sooner, and looks at most some 25 moves ahead in place of 75."""

    def __init__(self, is_small: bool = False) -> None:
        self.table = bytearray(_SMALL_TABLE_BYTES if is_small else TABLE_BYTES)
        # A range is the one initialiser that sizes an array without a second copy of it.
        self.state = array("I", range(STATE_WORDS))
        self.stack = array("I", range(STACK_WORDS // 3 if is_small else STACK_WORDS))
