"""Random touches, power cuts and long waits. Whatever happens, the board must stay sound and playable."""

from sungkaan.model.settings import ADAPTIVE
from sungkaan.rng import Random
from sungkaan.rules import GAMES
from sungkaan.rules.position import HAND, PHASE, TOGETHER
from sungkaan.screens.menu_items import menu_pads, playable_games
from sungkaan.ui.shell import IDLE_MS
from sungkaan_sim.player import CALIBRATION_MS, Player

SCREENS = {
    "asleep", "brought back", "choosing", "computer", "lesson", "menu", "moving", "play", "puzzle",
    "replaying", "result", "round result", "together", "tick wrap",
}.union(GAMES)  # fmt: skip


class Monkey:
    def __init__(self, rig, seed):
        self.rig = rig
        self.random = Random(seed)
        self.items = {item: pad for pad, item in menu_pads(rig.board).items()}
        self.seen = set()
        self.touches = self.games = self.escapes = 0
        self._counted = None
        self._on_the_board = rig.app.store.session.game
        self._replaced = None  # the seed and length of the last game with moves that left the board
        self._was_played = False
        self._tick = rig.tick
        rig.tick = self._watched_tick
        self._wraps = (rig.pico.now_us // 1000) >> 30

    def run(self, touches, until_seen=()):
        """Goes on for up to five times as long while any of `until_seen` has not been."""
        while self.touches < touches * (1 if self.seen.issuperset(until_seen) else 5):
            self._touch()
            self._inspect()
            if self.random.below(500) == 0:
                self._disturb()
            if self.random.below(400) == 0:
                self._escape()
        return self

    def _watched_tick(self):
        sleep_ms = self._tick()
        session, old = self.rig.app.store.session, self._on_the_board
        game = self._on_the_board = session and session.game
        if old and game and game is not old:
            if (game.seed, game.length) == self._replaced:
                self._replaced = None
            if old.length and (old is session.previous or self._was_played):
                self._replaced = old.seed, old.length
        self._was_played = game and game.length and game.is_by_person(game.length - 1)
        return sleep_ms

    def _pad(self):
        """Half are any pad at all. The rest lean towards play, or no game would ever end."""
        shell = self.rig.app.shell
        below = self.random.below
        position = shell.home.game.position
        if shell.screen.name != "play":
            if below(12) == 0:
                return self.rig.board.menu_pad
            if below(24) == 0:
                return self.items.get("learn", 0)
        elif position.turn() is not None and below(40) and (self.touches // 400) % 2:
            pit = position.pit(position.turn(), below(position.holes))
            return shell.home.view.seating[pit]
        return below(self.rig.board.hint_pad + 1)

    def _touch(self):
        rig = self.rig
        below = self.random.below
        pads = [self._pad() for _ in range(1 if below(12) else 2 + below(3))]
        for _ in range(1 + below(2)):
            for pad in pads:
                rig.press(pad, 300 + below(1700))
            rig.run(24 + below(60))
            for pad in pads:
                rig.release(pad)
            rig.run(30 + below(30 if below(30) else 2000))
            self.touches += len(pads)

    def _disturb(self):
        rig = self.rig
        if self.random.below(2):
            was_saved = not rig.app.store.is_due()
            self._on_the_board = None
            rig.power_on()
            rig.run(CALIBRATION_MS)
            previous = rig.app.store.session.previous
            if not was_saved:
                self._replaced = previous and (previous.seed, previous.length)
        else:
            rig.app.shell.update(IDLE_MS)  # three idle minutes, without drawing them
            self._inspect()
            rig.pico.now_us += (-(rig.pico.now_us // 1000) % (1 << 30) - 500) % (1 << 30) * 1000
            for sensor in rig.pads.sensors:
                sensor.reset()  # or the models would work through every sample of those days

    def _inspect(self):
        shell = self.rig.app.shell
        play = shell.home
        position = play.game.position
        setup = position.setup
        data = position.data
        stones = sum(data[: setup.players * (setup.holes + 1)]) + data[HAND] + data[HAND + 1]
        assert stones == setup.total_stones()
        screens = {
            "asleep": shell.is_asleep(),
            shell.screen.name: True,
            "moving": play.animation.running,
            "replaying": play.animation.position is not position,
            "computer": play.is_busy() and not play.animation.running,
            "choosing": not play.is_busy() and not position.is_over(),
            "result": position.is_over(),
            "round result": play.phase == "round result",
            "together": position.data[PHASE] == TOGETHER,
            "tick wrap": (self.rig.pico.now_us // 1000) >> 30 > self._wraps,
            setup.game: True,
        }
        self.seen.update(name for name in screens if screens[name])
        if position.is_over() and self._counted is not play.game:
            self._counted = play.game
            self.games += 1

    def _escape(self):
        """From any state, the card's instructions must lead to a new game that takes a move, and back."""
        rig = self.rig
        shell, session = rig.app.shell, rig.app.store.session
        player = Player(rig, rig.board, session.game.setup)
        rig.run(1200)
        for _ in range(3):  # one touch may only wake it, and one leave a lesson
            if shell.screen.name != "menu":
                player.tap(rig.board.menu_pad)
        assert shell.screen.name == "menu"
        self.escapes += 1
        old = session.game
        session.settings.lessons = 3 * self.random.below(2)  # no monkey finishes them, and puzzles come after
        games = playable_games(rig.board)
        while shell.screen.draft.game != games[self.escapes % len(games)]:
            player.tap_item("game")
        for item in ("size", "match", "rules"):
            if item in self.items:
                player.tap_item(item, self.random.below(4))
        player.setup = setup = shell.screen.draft.setup
        for seat in range(setup.players):
            for _ in range(-shell.screen.draft.settings.seats[seat] % (ADAPTIVE + 1)):
                player.tap(player.ring(seat, setup.holes))
        player.tap_item("new game")
        if shell.screen.name == "menu":
            player.tap_item("new game")
        game = session.game
        assert game is not old and shell.screen.name != "menu"
        ring = player.ring(player.wait()["choosing"][0] - 1, 0)
        player.tap(ring)
        if not game.length:
            player.tap(ring)
        assert game.length == 1
        self._inspect()
        if self._replaced and self.random.below(2):
            seed, length = self._replaced
            for _ in range(2):
                player.tap(rig.board.undo_pad)
            assert (session.game.seed, session.game.length) == (seed, length)
            self.seen.add("brought back")
        elif setup.match and "round result" not in self.seen:
            self._finish_the_round(player)

    def _finish_the_round(self, player):
        """Random touches nearly always replace a match before its first round ends."""
        play = self.rig.app.shell.home
        player.wait()
        while play.choosers:
            position, length = play.game.position, play.game.length
            mover = 0 if play.choosers & 1 else 1
            houses = [house for house in range(position.holes) if position.is_legal(house, mover)]
            ring = player.ring(mover, houses[self.random.below(len(houses))])
            player.tap(ring)
            if play.game.length == length:
                player.tap(ring)
            while play.phase == "sowing":  # `wait` would tap past the round's result
                play.animation.skip()
                self.rig.run(50)
        self._inspect()
