"""Which pad holds which menu item. The engraved cover and the printed card are made from this too."""

from sungkaan.compat import TYPE_CHECKING

if TYPE_CHECKING:
    from sungkaan.board import Board

ITEMS = (
    "new game",
    "game",
    "size",
    "together",
    "match",
    "stop",
    "replay",
    "speed",
    "light",
    "one tap",
    "touch",
)


def menu_pads(board: "Board") -> dict[int, str]:
    """The item on each pad while the menu is open. The stores, which are the seats, are left out."""
    families = [family for family, _, _ in board.seatings]
    items = list(ITEMS)
    if "sungka" not in families:
        items.remove("together")
        items.remove("match")
    if "kara" not in families:
        items.remove("stop")
    if len(set(families)) == len(families):
        items.remove("size")
    pads = {}
    # These two have no value to show, so on the smallest boards they can do without a ring.
    for item, pad in (("replay", board.undo_pad), ("stop", board.hint_pad)):
        if len(items) > len(board.house_rings) and item in items:
            items.remove(item)
            pads[pad] = item
    pads.update(zip(board.house_rings, items))
    return pads
