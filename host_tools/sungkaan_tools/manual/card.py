"""The players' card: a side for each game, one for the lights, and two for the menu."""

import io
import string
from typing import Any
from xml.sax.saxutils import escape

from reportlab.lib.colors import Color
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.platypus import Flowable, PageBreak, Paragraph, SimpleDocTemplate, Spacer, Table

from sungkaan.board import Board
from sungkaan.model.draft import fitting_setup, stored_options
from sungkaan.model.settings import Settings
from sungkaan.rules import Setup
from sungkaan.screens.menu_items import menu_pads, playable_games
from sungkaan.ui import canvas as c
from sungkaan_sim.language import Words
from sungkaan_sim.language.rules import game_rules, option_rules, signs
from sungkaan_tools.layout import Layout
from sungkaan_tools.manual import drawings, guide
from sungkaan_tools.manual.drawings import counts_picture as counts_picture
from sungkaan_tools.manual.language import load_language

PAPERS = {"a4": A4, "letter": LETTER}

_WIDTH = 176 * mm
_GAP = 5 * mm
_POINTS = (18, 16, 14, drawings.LEAST_POINTS)  # the card takes the largest at which every side fits
_BODY = ParagraphStyle("body", fontName="Helvetica", textColor=drawings.INK, spaceAfter=7)
_NOTICE = ParagraphStyle("notice", _BODY, fontName="Helvetica-Oblique", fontSize=12, leading=15)
_TITLE = ParagraphStyle("title", _BODY, fontName="Times-Bold", fontSize=32, leading=38)

_COUNTS = (0, 7, 12, 13, 15, 28, 49, 106)
# A count, a shape behind it, and the shape's hue.
_SIGNS = {
    "turn": (3, 0x080, c.GREEN),
    "hand": (4, c.WHOLE, c.CYAN),
    "capture": (2, c.SPOKES << 3, c.RED),
    "refusal": (None, c.CROSS, c.RED),
    "lead": (13, 0, c.GREEN),
    "winner": (5, c.WHOLE, c.GREEN),
    "rounds": (0, c.SPOKES & c.arc(8), c.RED),
    "match": (None, c.SPOKES & c.arc(8), c.RED),
}
_STARTING_ITEMS = ("new game", "game", "size", "together", "match", "rules", "learn")

Side = tuple[str, list[Flowable]]


def card_pdf(
    layout: Layout, paper: str = "a4", setups: list[Setup] | None = None, language: str = "en"
) -> bytes:
    """`setups` are the games to describe. By default they are all that the board plays, as it is shipped."""
    words = load_language(language)
    setups = setups or [described(setup, Settings()) for setup in usual_setups(layout.board())]
    for points in _POINTS:
        sides = _Typesetter(layout, words, points).sides(setups)
        pdf, pages = _printed(sides, words["notice"], PAPERS[paper])
        if pages == len(sides):
            break
    return pdf


def usual_setups(board: Board) -> list[Setup]:
    return [setup for game in playable_games(board) if (setup := fitting_setup(board, game))]


def described(setup: Setup, settings: Settings, **house_rules: Any) -> Setup:
    """The game under the settings' house rules and then these, with every option that the card explains."""
    stored = stored_options(setup.game, settings, together=True, match=True)
    given = {rule: value for rule, value in house_rules.items() if rule in (*setup.variant.options, "stones")}
    return setup.replace(position=None, **stored | given)


def _printed(sides: list[Side], notice: str, size: tuple[float, float]) -> tuple[bytes, int]:
    """The PDF, and how many pages it took."""
    story: list[Flowable] = []
    for title, content in sides:
        warning = [Paragraph(escape(notice), _NOTICE)] if notice else []
        story += [Paragraph(escape(title), _TITLE), *warning, *content, PageBreak()]
    output = io.BytesIO()
    document = SimpleDocTemplate(output, pagesize=size, title="Sungkaan", invariant=True)
    padding = 6  # points, which a frame adds on each side
    document.leftMargin = document.rightMargin = (size[0] - _WIDTH) / 2 - padding
    document.topMargin = document.bottomMargin = 10 * mm
    document.build(story)
    return output.getvalue(), document.page


def _table(rows: list[list[Any]], first_width: float, align: str = "MIDDLE") -> Table:
    """Its columns are pairs of a picture or a letter, and its text."""
    pairs = len(rows[0]) // 2
    table = Table(rows, colWidths=[first_width, _WIDTH / pairs - first_width] * pairs, splitInRow=1)
    table.setStyle([("VALIGN", (0, 0), (-1, -1), align), ("LEFTPADDING", (0, 0), (-1, -1), 0)])
    return table


class _Typesetter:
    def __init__(self, layout: Layout, words: Words, points: int) -> None:
        self._layout = layout
        self._board = layout.board()
        self._words = words
        self._style = ParagraphStyle("sized", _BODY, fontSize=points, leading=1.22 * points)

    def sides(self, setups: list[Setup]) -> list[Side]:
        """The first sheet has all that a first game needs."""
        first, *others = map(self._game, setups)
        return [first, self._lights(setups), *self._menu(), *others, *self._options(setups)]

    def _line(self, text: str) -> Paragraph:
        """What stands before the first colon is bold."""
        opening, colon, rest = escape(text).partition(": ")
        return Paragraph(f"<b>{opening}:</b> {rest}" if colon else opening, self._style)

    def _legend(self, *entries: tuple[Color, str]) -> Table:
        cells = [cell for colour, text in entries for cell in (drawings.swatch(colour), self._line(text))]
        return _table([cells], 9 * mm)

    def _game(self, setup: Setup) -> Side:
        words = self._words
        number = playable_games(self._board).index(setup.game) + 1
        legend = self._legend(
            (drawings.OWN_HOUSE, words["words"]["houses"]),
            (drawings.OWN_STORE, words["words"][setup.variant.store_name]),
        )
        lines = [
            *([] if setup.position else [words["play"]["start"].format(stones=setup.stones, number=number)]),
            words["play"]["moving"],
            *game_rules(setup, words),
        ]
        picture = drawings.sowing(self._layout, setup)
        return guide.title(setup.game), [picture, legend, Spacer(0, _GAP), *map(self._line, lines)]

    def _options(self, setups: list[Setup]) -> list[Side]:
        """One side serves every game that has matches."""
        for setup in setups:
            if rules := option_rules(setup, self._words):
                title = self._words["options"]["title"].format(game=guide.title(setup.family))
                return [(title, list(map(self._line, rules)))]
        return []

    def _lights(self, setups: list[Setup]) -> Side:
        text = self._words["lights"]
        rows = [
            [drawings.ring(self._board, *_SIGNS[sign], radius=8.5 * mm), self._line(meaning)]
            for sign, meaning in signs(setups, self._words).items()
        ]
        return text["title"], [
            self._line(text["coins"]),
            counts_picture(self._board, _COUNTS),
            Spacer(0, _GAP),
            _table(rows, 25 * mm),
            Spacer(0, _GAP),
            self._line(text["asleep"]),
        ]

    def _menu(self) -> list[Side]:
        text = self._words["menu"]
        items = guide.menu(self._board, self._words)
        starting = {item: does for item, does in items.items() if item in _STARTING_ITEMS}
        during = {item: does for item, does in items.items() if item not in starting}
        seats = self._legend((drawings.SEAT, text["seats"]))
        pads = [self._line(text[key]) for key in ("undo", "hint", "skip", "more-how")]
        return [
            (text["title"], [self._line(text["how"]), *self._lettered(starting, with_seats=True), seats]),
            (text["more-title"], [*pads, *self._lettered(during, with_seats=False)]),
        ]

    def _lettered(self, items: dict[str, str], with_seats: bool) -> list[Flowable]:
        """A map of these items, and its key. Their names would not fit on it at a size that can be read."""
        pads = {pad: item for pad, item in menu_pads(self._board).items() if item in items}
        letters = dict(zip(pads, string.ascii_uppercase, strict=False))
        key = []
        for pad, item in pads.items():
            place = self._layout.pads[pad]
            name = item if place.has_ring else f"{item} ({place.role})"
            key.append([self._line(letters[pad]), self._line(f"{name}: {items[item]}")])
        picture = drawings.menu_map(self._layout, letters, with_seats)
        return [picture, Spacer(0, _GAP), _table(key, 9 * mm, "TOP")]
