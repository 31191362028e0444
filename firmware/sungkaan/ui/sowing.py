"""What play and the lessons share: a position on the rings, whose houses are chosen and then sown."""

from sungkaan.compat import TYPE_CHECKING, const
from sungkaan.model.settings import PERSON
from sungkaan.rules import Position
from sungkaan.rules import position as p
from sungkaan.ui import canvas as c
from sungkaan.ui.animation import Animation
from sungkaan.ui.board_view import BoardView
from sungkaan.ui.preview import Preview
from sungkaan.ui.screen import Context, Screen

if TYPE_CHECKING:
    from sungkaan.ui.screen import Facts, Outcome

CHOOSING = const("choosing")
SOWING = const("sowing")
NO_PIT = const(255)
BOTH_CHOOSE = const(3)  # as `choosers`, in a simultaneous opening


class SowingScreen(Screen):
    """A subclass says what a lift is besides, in `lift`, and what follows a move, in `end_move`."""

    seats: bytes | bytearray

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.animation = Animation(context.sound)
        self.choosers = 0  # a bit for each
        self._pit_of = bytearray(bytes((NO_PIT,)) * (self.board.hint_pad + 1))
        self._previews: list[Preview] = []

    def set_out(self, position: Position, preview: str) -> None:
        """Take up another game. `preview` is the setting."""
        self.view = view = BoardView(self.board, position)
        self.store_rings = [view.seating[position.store(player)] for player in range(position.players)]
        c.fill(self._pit_of, 0, len(self._pit_of), NO_PIT)
        for pit, ring in enumerate(view.seating):
            self._pit_of[ring] = pit
        # Only two can ever choose at once, so one for even players and one for odd is enough.
        self._previews = [Preview(position, view.seating, preview) for _ in range(2)]
        self.animation.journal.clear()

    def show(self, position: Position, phase: str) -> None:
        """Put this position on the rings, and drop whatever was under way."""
        self.position = position
        self.animation.attach(position, self.view.seating)
        self.view.settle(position)
        self.set_phase(phase)
        self.choosers = 0
        for player in range(position.players if phase == CHOOSING else 0):
            if position.may_choose(player):
                self.choosers |= 1 << player

    def chosen(self, player: int) -> int | None:
        return self._previews[player & 1].house if self.choosers >> player & 1 else None

    def choose(self, player: int, house: int) -> None:
        self._previews[player & 1].choose(self.position, player, house)

    def clear_choices(self) -> None:
        for preview in self._previews:
            preview.clear()

    def sow(self, player: int, house: int, speed: int) -> None:
        self._previews[player & 1].clear()
        self.choosers = 0
        self.set_phase(SOWING)
        self.animation.begin(speed)
        self.lift(house, player)

    def lift(self, house: int, player: int) -> None:
        raise NotImplementedError

    def end_move(self) -> None:
        raise NotImplementedError

    def pit_of(self, pad: int) -> int:
        return self._pit_of[pad]

    def tap_pit(self, pit: int, alone: bool, speed: int) -> "Outcome":
        if pit == NO_PIT:
            return "unused"
        position = self.position
        player = position.owner(pit)
        house = pit - position.pit(player, 0)
        if self.seats[player] != PERSON or not position.is_legal(house, player):
            return self._objection(player, house)
        # Two pads at once might be a sleeve, so that always takes a second tap.
        if self.chosen(player) == house or (self.settings.one_tap and alone):
            self.sow(player, house, speed)
        else:
            self.choose(player, house)
        return None

    def press(self, pad: int) -> None:
        self.meant_to_skip = self.phase == SOWING and pad < self.board.rings

    def uses(self, pad: int) -> bool:
        return pad >= self.board.rings or self._pit_of[pad] != NO_PIT

    def is_busy(self) -> bool:
        return self.phase == SOWING

    def is_steady(self) -> bool:
        return self.phase != SOWING and self.task is None

    def update(self, elapsed_ms: int) -> None:
        Screen.update(self, elapsed_ms)
        if self.phase == SOWING:
            self.animation.pass_time(elapsed_ms)

    def work(self) -> "Outcome | bool":
        if self.task:
            return Screen.work(self)
        if self.phase != SOWING:
            return self.choosers != 0 and (self._previews[0].work() or self._previews[1].work())
        if self.animation.running:
            return self.animation.work()
        self.end_move()
        return True

    def draw_position(self, canvas: c.Canvas, clock_ms: int, with_spark: bool = True) -> None:
        """The counts, and then the move under way, the choices, or the result."""
        view, position = self.view, self.position
        view.draw_counts(canvas, self.animation.stones(), self.choosers, clock_ms)
        if self.animation.running:
            self.animation.draw(canvas, clock_ms)
        elif self.choosers and position.data[p.PHASE] == p.TOGETHER:
            self._draw_chooser(canvas, 0, clock_ms, with_spark)
            self._draw_chooser(canvas, 1, clock_ms, with_spark)
        elif self.choosers:
            self._draw_chooser(canvas, position.data[p.TURN], clock_ms, with_spark)
            view.draw_warning(canvas, clock_ms)

    def describe(self) -> "Facts":
        position = self.position
        players = range(position.players)
        facts = {
            "game": self.describe_game(position.setup),
            "seats": list(self.seats[: position.players]),
            "pits": list(self.animation.stones()[: len(self.view.seating)]),
            "moving": self.phase == SOWING,
            "events": self.animation.journal.events(),
            "choosing": [player for player in players if self.choosers >> player & 1],
            "chosen": [self.chosen(player) for player in players],
            "hinted": [None] * position.players,
            "hints_left": [None] * position.players,
            "rounds_left": position.rounds_left(),
        }
        if position.data[p.PHASE] == p.TOGETHER:
            facts["hands"] = [position.hand(player) for player in players]
        if position.is_over() and self.is_steady():
            facts.update(winners=position.winners(), ending=position.ending())
        return facts

    def _draw_chooser(self, canvas: c.Canvas, player: int, clock_ms: int, with_spark: bool) -> None:
        view = self.view
        if not self.choosers >> player & 1:
            view.draw_waiting_hand(canvas, player)
            return
        preview = self._previews[player & 1]
        if preview.house is not None:
            view.pulse(canvas, preview.pit, clock_ms)
        if preview.landing is not None:
            view.pulse(canvas, preview.landing, clock_ms + 400)
        if with_spark:
            view.draw_turn(canvas, player, clock_ms)
        preview.draw(canvas, clock_ms)

    def _objection(self, player: int, house: int) -> str:
        position = self.position
        if house == position.holes:
            return "store"
        if house >= position.open_houses(player):
            return "burnt"
        if self.seats[player] != PERSON:
            return "computer"
        if not position.may_choose(player):
            return "not your turn"
        return "forbidden" if position.house(player, house) else "empty"
