"""The menu: each house is one setting, each store is a seat, and a tap steps its value."""

from sungkaan.board import Board
from sungkaan.compat import const
from sungkaan.game import Game
from sungkaan.rules import GAMES, Setup
from sungkaan.settings import LEVELS, PERSON, Settings
from sungkaan.ui import canvas as c
from sungkaan.ui.menu_map import menu_pads

# What a tap asks of the table.
REFUSED = const(0)
STAY = const(1)
NEW_GAME = const(2)
STOP = const(3)
REPLAY = const(4)

_CONFIRM_MS = const(4000)
_SCALES = const(("speed", "light", "touch"))
_IDENTITY = const(("game", "holes", "players", "stones", "together", "match"))


def fitting_setup(board: Board, game: str) -> Setup | None:
    """The game at its usual size, or at the nearest that the board has room for."""
    usual = Setup(game)
    sizes = board.sizes(usual.family)
    return _sized(game, min(sizes, key=lambda size: abs(size - usual.size()))) if sizes else None


def next_setup(last: Setup, settings: Settings, first: int, match: bool) -> Setup:
    sungka = last.family == "sungka"
    together = sungka and settings.opens_together()
    return Setup(
        last.game, last.holes, last.players, last.stones, first % last.players, together, sungka and match
    )


def _sized(game: str, size: int) -> Setup:
    return Setup(game, players=size) if game.startswith("kara") else Setup(game, holes=size)


class Menu:
    def __init__(self, board: Board, settings: Settings) -> None:
        self._board = board
        self._settings = settings
        self._items = menu_pads(board)
        self._picture = c.Canvas(board, with_palette=False)

    def open(self, game: Game, can_replay: bool) -> None:
        self._game = game
        self._can_replay = can_replay
        self._draft = game.setup
        self._match = game.setup.match
        self._armed: str | None = None
        self._armed_ms = 0
        self._redraw()

    def chosen(self, pass_first_move: bool) -> Setup:
        """The game that the rings now describe."""
        playing = self._game.setup
        same = self._draft.family == playing.family and self._draft.players == playing.players
        return next_setup(
            self._draft, self._settings, playing.first + pass_first_move if same else 0, self._match
        )

    def describes_another_game(self) -> bool:
        chosen, playing = self.chosen(False), self._game.setup
        return any(getattr(chosen, name) != getattr(playing, name) for name in _IDENTITY)

    def would_lose_a_game(self) -> bool:
        return self._game.length > 0 and not self._game.position.is_over()

    def tap(self, pad: int) -> int:
        armed, self._armed = self._armed, None
        item = self._items.get(pad)
        result = STAY
        if item is None:
            result = self._step_seat(pad)
        elif not self._offers(item):
            result = REFUSED
        elif item == "replay":
            result = REPLAY
        elif item in ("new game", "stop"):
            if armed == item or not self.would_lose_a_game():
                result = STOP if item == "stop" else NEW_GAME
            else:
                self._armed = item
                self._armed_ms = _CONFIRM_MS
        else:
            self._step(item)
        self._redraw()
        return result

    def update(self, elapsed_ms: int) -> None:
        if self._armed:
            self._armed_ms -= elapsed_ms
            if self._armed_ms <= 0:
                self._armed = None

    def draw(self, canvas: c.Canvas, clock_ms: int) -> None:
        canvas.pixels[:] = self._picture.pixels
        shade = c.swell(clock_ms, 900, c.DIM, c.BRIGHT)
        if self._armed:
            for ring in self._rings_of[self._armed]:
                canvas.over(ring, c.WHOLE, c.RED + shade)
        elif self._changed:
            canvas.over(self._rings_of["new game"][0], c.WHOLE, c.GREEN + shade)

    def _offers(self, item: str) -> bool:
        if item in ("together", "match"):
            return self._draft.family == "sungka"
        if item == "stop":
            return self._game.can_stop()
        return item != "replay" or self._can_replay

    def _sizes(self) -> list[int]:
        sizes = self._board.sizes(self._draft.family)
        return [size for size in sizes if self._draft.family != "kalah" or 4 <= size <= 6] or sizes

    def _seat_rings(self) -> list[int]:
        row = self._draft.holes + 1
        return [ring for pit, ring in enumerate(self._board.seating(self._draft)) if pit % row == row - 1]

    def _step_seat(self, pad: int) -> int:
        rings = self._seat_rings()
        if pad not in rings:
            return REFUSED
        seats = self._settings.seats
        seats[rings.index(pad)] = (seats[rings.index(pad)] + 1) % (LEVELS + 1)
        self._settings.unsaved = True
        return STAY

    def _step(self, item: str) -> None:
        settings = self._settings
        draft = self._draft
        if item == "game":
            for gap in range(1, len(GAMES) + 1):
                game = GAMES[(GAMES.index(draft.game) + gap) % len(GAMES)]
                setup = fitting_setup(self._board, game)
                if setup:
                    self._draft = _sized(game, draft.size()) if setup.family == draft.family else setup
                    return
        elif item == "size":
            sizes = self._sizes()
            self._draft = _sized(draft.game, ([size for size in sizes if size > draft.size()] or sizes)[0])
        elif item == "match":
            self._match = not self._match
        else:
            if item == "together":
                settings.set_opening(not settings.opens_together())
            elif item == "one tap":
                settings.one_tap = not settings.one_tap
            else:
                setattr(settings, item, getattr(settings, item) % LEVELS + 1)
            settings.unsaved = True

    def _redraw(self) -> None:
        """The menu changes only at a tap, so frames copy this picture."""
        picture = self._picture
        picture.clear()
        self._changed = self.describes_another_game()
        seats = self._seat_rings()
        self._rings_of = {
            item: [pad] if pad < self._board.rings else seats for pad, item in self._items.items()
        }
        for pad, item in self._items.items():
            if pad < self._board.rings and self._offers(item):
                self._draw_item(pad, item)
        for player, ring in enumerate(seats):
            level = self._settings.seats[player]
            if level == PERSON:
                picture.over(ring, c.WHOLE, c.AMBER + c.RESTING)
            else:
                self._draw_scale(ring, level, LEVELS, c.VIOLET)

    def _draw_item(self, ring: int, item: str) -> None:
        settings = self._settings
        picture = self._picture
        if item in _SCALES:
            self._draw_scale(ring, getattr(settings, item), LEVELS, c.WHITE)
        elif item == "game":
            self._draw_scale(ring, GAMES.index(self._draft.game) + 1, len(GAMES), c.WHITE)
        elif item == "size":
            self._draw_scale(ring, self._draft.size(), self._sizes()[-1], c.WHITE)
        elif item == "new game":
            picture.over(ring, c.WHOLE, c.GREEN + c.RESTING)
        elif item in ("stop", "replay"):
            picture.over(ring, c.BEADS, c.GREEN + c.RESTING)
        else:
            on = {"together": settings.opens_together(), "match": self._match, "one tap": settings.one_tap}[
                item
            ]
            picture.over(ring, c.WHOLE, c.WHITE + c.RESTING if on else c.BLUE + 3)

    def _draw_scale(self, ring: int, value: int, most: int, hue: int) -> None:
        self._picture.over(ring, c.arc(most), c.BLUE + 3)
        self._picture.over(ring, c.arc(value), hue + c.BRIGHT)
