"""The figures that the piezo plays: pairs of a pitch in hertz (0 is a rest) and a length in ms.

A small piezo is loud only from about 2 to 4 kHz, so the notes lie between C7 and C8. Only the refusal is
lower, and therefore softer.
"""

from sungkaan.compat import const

CLICK = const((3136, 10))  # a stone drops
CAPTURE = const((2637, 70, 3136, 70, 4186, 140))
WIN = const((2093, 130, 2637, 130, 3136, 130, 4186, 200, 0, 60, 3136, 110, 4186, 400))
REFUSAL = const((1047, 70, 0, 30, 784, 120))
