"""Shows amber dots being changed for one coin, lest fewer dots be taken for fewer stones."""

from sungkaan.compat import const
from sungkaan.ui import canvas as c

EXCHANGE_MS = const(3600)
BEFORE_A_TEN = const(12)  # the counts at which one more stone makes fewer dots
BEFORE_A_FIVE = const(14)


def draw_exchange(canvas: c.Canvas, ring: int, stones: int, age_ms: int) -> None:
    """The dots take the coin's colour one by one, and then gather into its place."""
    worth = 10 if stones == BEFORE_A_TEN else 5
    beat = age_ms * (2 * worth + 4) // EXCHANGE_MS
    changed, gathered = min(worth, beat), max(0, min(worth - 1, beat - worth - 1))
    canvas.count(ring, stones, c.BRIGHT)
    if stones == BEFORE_A_TEN:  # it ends as the ring's last dot
        canvas.over(ring, c.turned(c.arc(changed), stones - worth), c.BLUE + c.BRIGHT)
        canvas.over(ring, c.turned(c.arc(gathered), stones - worth), 0)
    else:  # and this as its first
        canvas.over(ring, c.arc(worth), c.AMBER + c.BRIGHT)
        canvas.over(ring, c.arc(changed), c.WHITE + c.BRIGHT)
        canvas.over(ring, c.turned(c.arc(gathered), worth - gathered), 0)
