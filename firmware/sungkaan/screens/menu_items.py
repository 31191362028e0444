"""The menu's items, and which pad holds each. The engraved cover is made from this too."""

from sungkaan import screens
from sungkaan.board import Board
from sungkaan.compat import TYPE_CHECKING
from sungkaan.model.settings import LEVELS, RULE_SETS
from sungkaan.rules import GAMES, variant
from sungkaan.ui.screen import Go

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

_LEVELS = range(1, LEVELS + 1)


class Item:
    """A tap calls `act`, or else steps through `choices` the attribute of this name that `holder` has.

    Each function is given the menu. `needs` is the feature without which a board has no such item, and
    `spare_pad` is where it goes if houses are short.
    """

    def __init__(
        self,
        name: str,
        act: "Callable[[Any], Any] | None" = None,
        holder: "Callable[[Any], Any]" = lambda menu: menu.settings,
        choices: "Callable[[Any], Sequence[Any]]" = lambda menu: (False, True),
        is_offered: "Callable[[Any], bool]" = lambda menu: True,
        needs: str = "",
        spare_pad: str = "",
    ) -> None:
        self.name, self.act, self.holder, self.choices = name, act, holder, choices
        self.is_offered, self.needs, self.spare_pad = is_offered, needs, spare_pad

    def value(self, menu: "Any") -> "Any":
        return None if self.act else getattr(self.holder(menu), self.name.replace(" ", "_"))

    def step(self, menu: "Any") -> None:
        choices, value = list(self.choices(menu)), self.value(menu)
        later = choices[choices.index(value) + 1 :] if value in choices else [n for n in choices if n > value]
        setattr(self.holder(menu), self.name.replace(" ", "_"), (later or choices)[0])


def _drafted(name: str, option: str, **rest: "Any") -> Item:
    """An item of the next game, for the games that take this option."""
    return Item(name, None, _draft, is_offered=lambda menu: menu.draft.takes(option), needs=option, **rest)


def _draft(menu: "Any") -> "Any":
    return menu.draft


def _learn(menu: "Any") -> Go:
    """A game's puzzles follow its lessons."""
    has_learnt = menu.settings.lessons >> GAMES.index(menu.draft.game) & 1
    return Go(screens.PUZZLE if has_learnt else screens.LESSON, menu.draft)


# Covers are engraved with these, so add only to the end. The first ENGRAVED always get a pad.
ITEMS = (
    Item("new game", lambda menu: menu.new_game()),
    Item("game", None, _draft, lambda menu: menu.games),
    Item("size", None, _draft, lambda menu: menu.draft.sizes(), lambda menu: menu.draft.can_resize, "sizes"),
    _drafted("together", "together"),
    _drafted("match", "match"),
    Item(
        "stop",
        lambda menu: menu.stop(),
        is_offered=lambda menu: menu.game.can_stop(),
        needs="circle",
        spare_pad="hint_pad",
    ),
    Item("replay", lambda menu: menu.replay(), is_offered=lambda menu: menu.can_replay, spare_pad="undo_pad"),
    Item("speed", choices=lambda menu: _LEVELS),
    Item("light", None, lambda menu: menu, lambda menu: range(1, menu.light_levels + 1)),
    Item("one tap"),
    Item("touch", None, lambda menu: menu, lambda menu: _LEVELS),
    Item("learn", _learn, spare_pad="hint_pad"),
    _drafted("rules", "direction", choices=lambda menu: RULE_SETS),
    Item("sound", needs="piezo"),
)
ENGRAVED = 11


def survey(board: Board) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The games that a board has room for, and their features. Unlike `Board.catalogue`, it loads them."""
    games = [game for game in map(variant, GAMES) if board.sizes(game.family)]
    features = {feature for game in games for feature in game.options + (game.shape,)}
    if board.rings - len(board.house_rings) <= 2 and "rows" in features:
        features.discard("circle")  # it has homes and no stores, so its cover has no house for "stop"
    features.update("sizes" for game in games if len(board.sizes(game.family)) > 1)
    features.update("stops" for game in games if game.stops or "match" in game.options)
    return tuple(game.name for game in games), tuple(sorted(features))


def playable_games(board: Board) -> list[str]:
    """In the order of the dots of the item "game"."""
    return list((board.catalogue or survey(board))[0])


def item_pads(board: Board) -> dict[int, Item]:
    """The item on each pad while the menu is open. The stores, which are the seats, are left out."""
    features = (board.catalogue or survey(board))[1] + ("", "" if board.piezo_pin is None else "piezo")
    items = [item for item in ITEMS if item.needs in features]
    engraved, pads = [item for item in items if item in ITEMS[:ENGRAVED]], {}
    for item in reversed(engraved[:]):
        if item.spare_pad and len(engraved) > len(board.house_rings):
            engraved.remove(item)
            items.remove(item)
            pads[getattr(board, item.spare_pad)] = item
    pads.update(zip(board.house_rings, items))
    for item in ITEMS:  # a game of rows may stop too, but covers have no house for that
        is_wanted = item.needs in features or (item.name == "stop" and "stops" in features)
        if item.spare_pad and is_wanted and item not in pads.values():
            pads.setdefault(getattr(board, item.spare_pad), item)
    return pads


def menu_pads(board: Board) -> dict[int, str]:
    return {pad: item.name for pad, item in item_pads(board).items()}
