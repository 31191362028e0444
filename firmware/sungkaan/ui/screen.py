"""What every screen is, and what it is given. docs/firmware.md shows how to add one."""

from sungkaan.board import Board
from sungkaan.compat import const

TYPE_CHECKING = const(False)  # its own, so that the compiler drops what it guards
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence
    from typing import Any, TypeAlias

    from sungkaan.drivers.sensors import Sensors
    from sungkaan.engine.tables import Tables
    from sungkaan.loader import Loader
    from sungkaan.model.session import Session
    from sungkaan.rules import Setup
    from sungkaan.ui.canvas import Canvas
    from sungkaan.ui.touch import Touches

    Facts: TypeAlias = dict[str, Any]
    Outcome: TypeAlias = "Go | str | None"  # change the screen, refuse the tap for this reason, or carry on
    Task: TypeAlias = Iterator[Outcome]

DOUBLE_TAP_MS = const(600)
CONFIRM_PAUSE_MS = const(700)  # a second tap sooner than this is a double tap, and no answer to a warning
RESULT_HOLDS_MS = const(1500)  # so that a tap meant to skip the last move does not dismiss its result

_LONGEST_PHASE_MS = const(3_600_000)


class Go:
    """Change to one of `sungkaan.screens`. Its class is called with the context and these arguments.

    The home screen exists already, so it is given them in `enter`.
    """

    def __init__(self, screen: tuple[str, ...], *arguments: object) -> None:
        self.screen = screen
        self.arguments = arguments


NEW_MEANING = Go(())  # no change of screen, but as after one, the second half of a double tap is ignored


class Context:
    """All that a screen may reach. The shell keeps `clock_ms`, `refusal` and `touches`."""

    touches: "Touches"
    sensors: "Sensors | None" = None
    tables: "Tables | None" = None

    def __init__(
        self, board: Board, session: "Session", loader: "Loader", speaker: "Callable[[Any], None]"
    ) -> None:
        self.board = board
        self.session = session
        self.loader = loader
        self.clock_ms = 0
        self.refusal: str | None = None  # why the last tap was refused, while its cross shows
        self._speaker = speaker

    def sound(self, figure: object) -> None:
        """Play a figure like those of `ui.sounds`, unless sound is off."""
        if self.session.settings.sound:
            self._speaker(figure)


class Screen:
    """A screen is in one `phase` at a time. Whatever takes more than a few milliseconds is its `task`."""

    name = ""
    is_bare = False  # whether the shell leaves it alone: no dimming, and nothing drawn on top
    store_rings: "Sequence[int]" = ()  # that light for the labelled pads, if not those of the game in play
    meant_to_skip = False  # whether the last press was only to hurry things, so that no other will follow

    def __init__(self, context: Context) -> None:
        self.context = context
        self.board = context.board
        self.settings = context.session.settings
        self.task: Task | None = None
        self._described: tuple[Setup, Facts] | None = None
        self.set_phase("")

    def set_phase(self, phase: str) -> None:
        """`phase_ms` then counts from 0, for up to an hour."""
        self.phase = phase
        self.phase_ms = 0

    def enter(self) -> "Iterator[None]":
        """Get ready for the first picture, a slice at each step."""
        return iter(())

    def leave(self) -> "Iterator[None]":
        """Finish what must not be left half done, a slice at each step."""
        return iter(())

    def in_use(self) -> list[object]:
        """Asked of the home screen only: the objects whose code must stay loaded."""
        return []

    def press(self, pad: int) -> None:
        """A finger has come down. It becomes a tap when it lifts."""

    def tap(self, pad: int, alone: bool) -> "Outcome":
        """`alone` is False if another pad was down too."""
        return Go(()) if pad == self.board.menu_pad else "unused"

    def uses(self, pad: int) -> bool:
        """A hand may rest on a pad that is not used."""
        return True

    def may_overlap(self, pad: int, other: int) -> bool:
        """Whether two pads at once are two taps, and not a sleeve."""
        return False

    def sensitivity(self) -> int:
        """Of the pads, from 1 to 5."""
        return int(self.settings.touch)

    def is_busy(self) -> bool:
        """Whether something is happening that should keep the board awake."""
        return False

    def is_steady(self) -> bool:
        """Whether the lights could stand still for a save."""
        return self.task is None

    def update(self, elapsed_ms: int) -> None:
        """Called in each frame, to count time. Like `draw`, it should be quick and allocate nothing."""
        if self.phase_ms < _LONGEST_PHASE_MS:
            self.phase_ms += elapsed_ms

    def work(self) -> "Outcome | bool":
        """Called between frames, for a few milliseconds of work. False if there is none."""
        task = self.task
        if task is None:
            return False
        outcome = next(task, False)
        if outcome is not None and self.task is task:
            self.task = None
        return outcome or True

    def draw(self, canvas: "Canvas", clock_ms: int) -> None:
        """The canvas has been cleared. If this allocates it is run twice, so it must change nothing else."""

    def describe(self) -> "Facts":
        """Its keys in the USB report."""
        return {}

    def describe_game(self, setup: "Setup") -> "Facts":
        """The report's `game`."""
        if self._described is None or self._described[0] is not setup:
            options, variant = setup.arguments(), setup.variant
            if setup.position:
                options["position"] = list(setup.position)
            facts = {"setup": options, "title": variant.title, "shape": variant.shape, "holes": setup.holes}
            facts.update(store=variant.store_name, rings=list(self.board.seating(setup)))
            self._described = setup, facts
        return self._described[1]
