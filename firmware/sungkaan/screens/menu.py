"""The menu: each house is one item, each store is a seat, and a tap steps its value.

Speed, light, touch, one tap, sound and the seats of the game in play act at once. All else is a draft of the
next game, which only "new game" makes real.
"""

from sungkaan import screens
from sungkaan.compat import TYPE_CHECKING, const
from sungkaan.model.draft import Draft
from sungkaan.screens.menu_items import item_pads, playable_games
from sungkaan.screens.menu_view import MenuView
from sungkaan.ui.screen import CONFIRM_PAUSE_MS, Context, Go, Screen

if TYPE_CHECKING:
    from collections.abc import Iterator

    from sungkaan.rules import Setup
    from sungkaan.ui.canvas import Canvas
    from sungkaan.ui.screen import Facts, Outcome, Task

# Its phase is OPEN, or else the name of an item that waits for a second tap.
OPEN = const("open")
TOUCH_TRIAL_MS = const(8000)

_CONFIRM_MS = const(4000)


class Menu(Screen):
    name = "menu"

    def __init__(self, context: Context, draft: Draft | None = None) -> None:
        super().__init__(context)
        self.game = game = context.session.game
        self.draft = draft or Draft(self.board, context.session)
        self.games = playable_games(self.board)
        self.can_replay = game.can_replay()
        self._items = item_pads(self.board)
        self._view = MenuView(self.board, self._items)
        self.light_levels = self._view.light_levels
        self._trial: int | None = None  # a touch setting that is in force, but kept only if a tap is felt
        self._trial_ms = 0
        self.set_phase(OPEN)

    @property
    def light(self) -> int:
        return min(int(self.settings.light), self.light_levels)

    @light.setter
    def light(self, level: int) -> None:
        self.settings.light = level

    @property
    def touch(self) -> int:
        return self._trial or self.settings.touch

    @touch.setter
    def touch(self, level: int) -> None:
        self._trial, self._trial_ms = level, 0

    def enter(self) -> "Iterator[None]":
        return self._refresh()

    def sensitivity(self) -> int:
        return self.touch

    def uses(self, pad: int) -> bool:
        return pad >= self.board.rings or pad in self._items or pad in self.store_rings

    def tap(self, pad: int, alone: bool) -> "Outcome":
        while self.task:  # the last tap's work, in the rare case that this one has overtaken it
            outcome = Screen.work(self)
            if isinstance(outcome, Go):
                return outcome
        item = None if pad in self.store_rings else self._items.get(pad)
        if not (item and item.name == "touch"):  # any other tap shows that the pads can still be felt
            self.settings.touch, self._trial = self.touch, None
        if not (item and item.name == self.phase):
            self.set_phase(OPEN)
        if pad == self.board.menu_pad:
            return self._close()
        if item and item.act and item.is_offered(self):
            return item.act(self)  # type: ignore[no-any-return]
        if item and item.is_offered(self):
            item.step(self)
        elif pad in self.store_rings:
            self.draft.step_seat(self.store_rings.index(pad))
        else:
            return "not offered"
        self.task = self._refresh()
        return None

    def new_game(self) -> "Outcome":
        if not self.would_lose_a_game() or self._is_confirmed("new game"):
            self.task = self._start(self.draft.setup)
        return None

    def stop(self) -> "Outcome":
        if not self._is_confirmed("stop"):
            return None
        self.game.stop()
        return Go(screens.PLAY)

    def replay(self) -> "Outcome":
        return Go(screens.PLAY, True)

    def would_lose_a_game(self) -> bool:
        return self.draft.is_begun and not self.game.position.is_over()

    def update(self, elapsed_ms: int) -> None:
        Screen.update(self, elapsed_ms)
        if self.phase != OPEN and self.phase_ms >= _CONFIRM_MS:
            self.set_phase(OPEN)
        if self._trial:
            self._trial_ms += elapsed_ms

    def work(self) -> "Outcome | bool":
        if self._trial and self._trial_ms >= TOUCH_TRIAL_MS and not self.task:
            self._trial, self.task = None, self._refresh()
        return Screen.work(self)

    def draw(self, canvas: "Canvas", clock_ms: int) -> None:
        view = self._view
        view.draw(canvas, clock_ms)
        if self.phase != OPEN:
            view.draw_warning(canvas, self.phase, self.phase_ms * 100 // CONFIRM_PAUSE_MS, clock_ms)
        elif self._is_another_game:
            view.draw_invitation(canvas, "new game", clock_ms)
        if self._trial:
            view.draw_trial(canvas, "touch", clock_ms)

    def describe(self) -> "Facts":
        setup = self.draft.setup
        return {
            "game": self.describe_game(setup),
            "seats": list(self.draft.settings.seats[: setup.players]),
            "menu": self._values,
            "armed": None if self.phase == OPEN else self.phase,
            "touch_on_trial": self._trial is not None,
        }

    def _refresh(self) -> "Iterator[None]":
        """The menu changes only at a tap, so frames copy the picture that is composed here."""
        draft = self.draft
        draft.refresh()
        yield
        setup = draft.setup
        self.store_rings = list(self.board.seating(setup))[setup.holes :: setup.holes + 1]
        self._is_another_game = draft.is_another_game()
        # Where a house serves as a store, its seat takes the place of its item.
        items = [item for pad, item in self._items.items() if pad not in self.store_rings]
        offered = [item for item in items if item.is_offered(self)]
        self._values = {item.name: item.value(self) for item in offered}
        choices = {item.name: item.choices(self) for item in offered}
        yield
        self._view.compose(self._values, choices, self.store_rings, draft.settings.seats, setup.first)

    def _is_confirmed(self, item: str) -> bool:
        if self.phase == item and self.phase_ms >= CONFIRM_PAUSE_MS:
            return True
        self.set_phase(item)
        return False

    def _close(self) -> "Outcome":
        """A seat acts at once, and before the first move that includes the opening that it calls for."""
        setup = self.game.setup
        together = "together" in setup.variant.options and self.settings.opens_together()
        is_reseated = self.game.seats != self.draft.seats_as_found
        if self.game.length or setup.position or together == setup.together or not is_reseated:
            return Go(screens.PLAY)
        self.draft.settings = self.settings.copy()
        self.task = self._start(setup.replace(together=together))
        return None

    def _start(self, setup: "Setup") -> "Task":
        """The seed is the time, since when a person happens to tap is the only chance that we have."""
        yield from self.context.loader.load(
            ("rules.two_hands",) * setup.together + ("rules.match",) * setup.match
        )
        self.game.seats[:] = self.draft.seats_as_found  # they were changed for the new game
        self.context.session.start(setup, self.context.clock_ms, self.draft.settings)
        yield Go(screens.PLAY)
