"""Released names. The board itself uses `sungkaan.screens.menu_items`."""

from sungkaan.screens import menu_items

ITEMS = tuple(item.name for item in menu_items.ITEMS[: menu_items.ENGRAVED])
menu_pads = menu_items.menu_pads
