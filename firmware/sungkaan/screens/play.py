"""The game: turns taps and the computer's choices into moves."""

from sungkaan import screens
from sungkaan.compat import TYPE_CHECKING, const
from sungkaan.model.settings import PERSON
from sungkaan.rules import position as p
from sungkaan.screens.adviser import Adviser
from sungkaan.ui import canvas as c
from sungkaan.ui import sounds
from sungkaan.ui.animation import is_in_mid_move
from sungkaan.ui.board_view import draw_invitation
from sungkaan.ui.screen import NEW_MEANING, RESULT_HOLDS_MS, Context, Go
from sungkaan.ui.sowing import BOTH_CHOOSE, CHOOSING, NO_PIT, SOWING, SowingScreen

if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from sungkaan.ui.screen import Facts, Outcome, Task

# Its phases, besides CHOOSING and SOWING
SHOWING = const("showing")  # the computer points to the house that it is about to sow
LOOKING_BACK = const("looking back")  # for the position that an undo or a replay needs
ROUND_RESULT = const("round result")
RESULT = const("result")

_SHOWING_MS = const((1200, 900, 700, 500, 350))  # for speeds 1 to 5
_REMATCH_MS = const(4000)
_STANDING_MS = const(2500)
_UNWATCHED_RESULT_MS = const(5000)  # between computers, nobody need tap for the next round


class Play(SowingScreen):
    name = "play"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.adviser = Adviser(context)
        self._computer = self._undos = self._standing_ms = 0  # who is SHOWING; taps while LOOKING_BACK
        self._rematch_ring: int | None = None  # tapped once, at the RESULT
        self._asker = 0  # whom a hint is for, if two may choose
        self._take_up_game()

    def enter(self, replay: bool = False) -> "Iterator[None]":
        """`replay` shows the last move again, on a copy."""
        if self.game is not self.context.session.game:
            self._take_up_game()
            yield
        self.settle()
        if replay:
            self._look_back(self._replay_last_move())

    def leave(self) -> "Iterator[None]":
        """A move or an undo is finished first. A replay is dropped."""
        while (self._undos and self.task) or (self.phase == SOWING and self.position is self.game.position):
            self.animation.skip()
            self.work()
            yield
        self.task = None
        self.adviser.rest()

    def in_use(self) -> list[object]:
        return self.adviser.in_use()

    def settle(self, keep_choices: bool = False) -> None:
        """Take stock: after a move, an undo, or a visit to another screen."""
        position = self.game.position
        self._undos = self._standing_ms = 0
        self._rematch_ring, self._asker = None, position.data[p.FIRST]
        if not keep_choices:
            self.clear_choices()
        if is_in_mid_move(position):  # it was saved with stones in the air
            self.show(position, SOWING)
            self.animation.begin(self.settings.speed)
        elif position.data[p.PHASE] == p.ROUND_OVER:
            self.show(position, ROUND_RESULT)
        else:
            self.show(position, RESULT if position.is_over() else CHOOSING)
        self.adviser.settle(self.choosers, keep_choices)

    def lift(self, house: int, player: int) -> None:
        self.adviser.note_move(player)
        self.game.lift(house, player)
        if self.seats[player] == PERSON:
            self.settings.played = True
        if not self.position.is_moving():  # the other hand has yet to choose
            self.settle(keep_choices=self.seats[1 - player] == PERSON)

    def end_move(self) -> None:
        self.settle()
        if self.phase != CHOOSING:
            self.context.sound(sounds.WIN)

    def may_overlap(self, pad: int, other: int) -> bool:
        """In a simultaneous opening the two players may touch their own rows at once."""
        position, pit, other_pit = self.position, self.pit_of(pad), self.pit_of(other)
        if position.data[p.PHASE] != p.TOGETHER or pit == NO_PIT or other_pit == NO_PIT:
            return False
        return position.owner(pit) != position.owner(other_pit)

    def is_busy(self) -> bool:
        return self.phase == SOWING or self.phase == SHOWING or self.adviser.thinking_for is not None

    def tap(self, pad: int, alone: bool) -> "Outcome":
        board, phase = self.board, self.phase
        self._standing_ms = 0
        if pad == board.menu_pad:
            return Go(screens.MENU)
        if pad == board.undo_pad:
            return self._tap_undo()
        if phase == SOWING:
            self.animation.skip()
        elif self.task or self.meant_to_skip:  # the stones stopped under the finger
            pass
        elif pad == self._lessons_ring():
            return Go(screens.LESSON)
        elif phase == ROUND_RESULT:
            return self._begin_round() if self.phase_ms >= RESULT_HOLDS_MS else None
        elif pad == board.hint_pad:
            return self._tap_hint()
        elif phase == RESULT:
            self._tap_result(pad)
        else:
            return self._tap_in_turn(self.pit_of(pad), alone)
        return None

    def update(self, elapsed_ms: int) -> None:
        SowingScreen.update(self, elapsed_ms)
        if self._standing_ms > 0:
            self._standing_ms -= elapsed_ms
        if self.phase_ms > RESULT_HOLDS_MS + _REMATCH_MS:
            self._rematch_ring = None

    def work(self) -> "Outcome | bool":
        phase, seats, outcome = self.phase, self.seats, SowingScreen.work(self)
        if outcome:
            return outcome
        if phase == SHOWING and self.phase_ms >= _SHOWING_MS[self.settings.speed - 1]:
            self.sow(self._computer, self.chosen(self._computer) or 0, self.settings.speed)
        elif phase == ROUND_RESULT and self.phase_ms >= _UNWATCHED_RESULT_MS and seats[0] and seats[1]:
            return self._begin_round()
        elif self.adviser.thinking_for is not None:
            self._think(self.adviser.thinking_for)
        else:
            return False
        return True

    def draw(self, canvas: c.Canvas, clock_ms: int) -> None:
        view, adviser = self.view, self.adviser
        if self._standing_ms > 0 or self.phase == ROUND_RESULT:
            view.draw_counts(canvas, self.position.data, self.choosers, clock_ms)
            view.draw_standing(canvas, clock_ms)
            return
        self.draw_position(canvas, clock_ms)
        if self.phase == RESULT and not self.task:
            self._draw_rematch_question(canvas, clock_ms)
            view.draw_result(canvas, clock_ms)
        if adviser.thinking_for is not None:
            view.draw_thinking(canvas, adviser.thinking_for, clock_ms)
        if adviser.hint_for is not None:
            view.draw_thinking(canvas, adviser.hint_for, clock_ms)
        ring = self._lessons_ring()
        if ring is not None:
            draw_invitation(canvas, ring, clock_ms)

    def describe(self) -> "Facts":
        facts, adviser, game = SowingScreen.describe(self), self.adviser, self.game
        position: Any = self.position
        facts["moving"] = not self.is_steady()
        facts["thinking"] = adviser.thinking_for
        facts["offers_lessons"] = self._lessons_ring() is not None
        is_at_start = game.length == game.earliest or not game.is_begun()
        facts["can_bring_back"] = is_at_start and self.context.session.previous is not None
        facts["shows_standing"] = self._standing_ms > 0
        for player in facts["choosing"]:
            facts["hinted"][player] = adviser.hinted(player)
            facts["hints_left"][player] = adviser.hints_left(player)
        if position.setup.match:
            facts["open_houses"] = [position.open_houses(0), position.open_houses(1)]
            facts["standing"] = [position.standing(0), position.standing(1)]
            facts["rounds_played"] = position.rounds_played
        if self.phase == ROUND_RESULT:
            facts["round_winners"] = list(filter(position.leads, (0, 1)))
        elif self.phase == RESULT:
            facts["awaits_rematch"] = self._rematch_ring is not None
        return facts

    def _take_up_game(self) -> None:
        self.game = game = self.context.session.game
        self.seats = game.seats
        self.set_out(game.position, self.settings.preview)
        self.show(game.position, LOOKING_BACK)
        self.adviser.attach(game)

    def _lessons_ring(self) -> int | None:
        """Until somebody has played, a ring that this turn has no use for invites them to learn."""
        if self.settings.played or not self.choosers:
            return None
        if self.view.spare_ring is not None:
            return self.view.spare_ring
        return None if self.choosers >> self.position.players - 1 else self.store_rings[-1]

    def _tap_in_turn(self, pit: int, alone: bool) -> "Outcome":
        position = self.position
        if pit == NO_PIT:
            return "unused"
        self._asker = player = position.owner(pit)
        if pit == position.store(player) and (position.setup.match or self.choosers == BOTH_CHOOSE):
            self._standing_ms = _STANDING_MS if position.setup.match else 0
            return None
        outcome = self.tap_pit(pit, alone, self.settings.speed)
        if outcome is None:
            self.adviser.forget_hint(player)
        return outcome

    def _tap_hint(self) -> "Outcome":
        """Where two may choose, it is for the one who last touched a pit of their own."""
        position, adviser, refusal = self.position, self.adviser, "nobody to hint"
        for gap in range(position.players):
            player = (self._asker + gap) % position.players
            if not self.choosers >> player & 1 or self.seats[player] != PERSON:
                continue
            known = adviser.hinted(player)
            if known is not None:  # asking again costs nothing
                self.choose(player, known)
                return None
            if adviser.hints_left(player) != 0:
                adviser.forget_hint(1 - player)
                adviser.hint_for = player
                if self.phase == CHOOSING:
                    adviser.think_next(self.choosers)
                return None
            refusal = "no hints"
        return refusal

    def _think(self, player: int) -> None:
        house = self.adviser.think()
        if house is not None:
            self.choose(player, house)
            if self.seats[player] != PERSON:
                self._computer = player
                self.set_phase(SHOWING)

    def _begin_round(self) -> "Outcome":
        self.game.begin_round()
        self.settle()
        return NEW_MEANING

    def _tap_result(self, ring: int) -> None:
        if ring == self._rematch_ring:
            self.task = self._rematch()
        elif self.phase_ms >= RESULT_HOLDS_MS:
            self._rematch_ring, self.phase_ms = ring, RESULT_HOLDS_MS

    def _draw_rematch_question(self, canvas: c.Canvas, clock_ms: int) -> None:
        ring = self._rematch_ring
        if ring is not None:
            if self.pit_of(ring) != NO_PIT:
                self.view.pulse(canvas, self.pit_of(ring), clock_ms)
            canvas.behind(ring, c.WHOLE, c.CYAN + c.swell(clock_ms, 800, c.DIM, c.BRIGHT))

    def _rematch(self) -> "Task":
        self.adviser.rest()
        yield from self.context.loader.load(("model.draft", "rules.options"))
        from sungkaan.model.draft import next_setup

        last = self.game.setup
        setup = next_setup(last, self.settings, last.first + 1, last.match)
        yield None
        self.context.session.start(setup, self.context.clock_ms, self.settings)
        yield Go(screens.PLAY)

    def _tap_undo(self) -> "Outcome":
        game = self.game
        if game.length == game.earliest and self.context.session.previous is None:
            return "nothing to undo"
        self._undos += 1  # a tap that comes before the last is done goes further back
        self._look_back(self._undo(self._undos))
        return None

    def _look_back(self, task: "Task") -> None:
        self.show(self.game.position, LOOKING_BACK)
        self.adviser.settle(0, False)
        self.task = task

    def _undo(self, steps: int) -> "Task":
        yield from self.context.loader.load(("model.undo",))
        from sungkaan.model.undo import take_back

        session, revision = self.context.session, self.game.revision
        yield from take_back(self.game, steps)
        if self.game.revision != revision:
            self.animation.journal.clear()
            self.settle()
        elif session.previous and self.board.has_room(session.previous.setup):
            session.bring_back()
            yield Go(screens.PLAY)
        else:
            self.settle()
            yield "nothing to undo"

    def _replay_last_move(self) -> "Task":
        game = self.game
        last = game.length - 1
        for copy in game.replay(last):
            if copy:
                self.show(copy, SOWING)
                self.animation.begin(self.settings.speed)
                copy.lift(game.house_of(last), game.player_of(last) or 0)
            yield None
