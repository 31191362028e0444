"""Draws a sheet of a schematic, down and to the right of the origin."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from sungkaan_tools.hardware.drawing import INK, QUIET, Circle, Path, Point, Shape, Style, Text, offset
from sungkaan_tools.hardware.lettering import fitted
from sungkaan_tools.hardware.sheet import Label, Placed, Sheet
from sungkaan_tools.hardware.symbols import GROUND_LINES

# Every wire is also named, so a diagram works in grey too.
POWER, LOGIC_POWER, DATA, SDA, SCL = "#c62828", "#d9730d", "#1b7f3b", "#1565c0", "#7b3fa0"

_COLOURS = {"DATA": DATA, "SDA": SDA, "SCL": SCL, "3V3": LOGIC_POWER, "VDD": LOGIC_POWER}
_COLOURS |= dict.fromkeys(("5V", "VBUS", "VSYS", "SUPPLY", "SOURCE"), POWER)
_UNUSED = "#888888"
_BODY = "#f3f0e8"


def colour(net: str) -> str:
    """By a word in the net's name. One with a space holds a user's name for a pad, and has no colour."""
    return next((ink for word, ink in _COLOURS.items() if word in net.split("_") and " " not in net), INK)


@dataclass(frozen=True)
class Pen:
    step_mm: float
    names: dict[str, str] = field(default_factory=dict)  # what a net's labels say, if not its name

    def sheet(self, sheet: Sheet) -> Iterator[Shape]:
        for placed in sheet.placed.values():
            yield from self._part(placed)
        yield from (self.line(wire, colour(net)) for wire, net in sheet.wires.items())
        for at, net in sheet.junctions().items():
            yield Circle(self._mm(at), self.step_mm / 5, Style(fill=colour(net)))
        for at in sheet.unused:
            yield from (self.line([offset(at, s, 0, d) for s in (-0.18, 0.18)], _UNUSED) for d in (45, 135))
        for label in sheet.labels:
            yield from self._label(label)
        yield from (self.text(words, at, 1, QUIET, 0.85, room=90) for words, at in sheet.notes)

    def line(self, points: Iterable[Point], ink: str = INK) -> Path:
        corners = tuple(map(self._mm, points))
        is_closed = corners[0] == corners[-1]
        return Path(corners, Style(ink, _BODY if is_closed else None, self.step_mm / 10), is_closed)

    def text(
        self, words: str, at: Point, way: int = 0, ink: str = INK, size: float = 0.76, room: float = 11
    ) -> Text:
        """The words run from the point to the right (1) or the left (-1), or are centred on it."""
        at_mm = self._mm(offset(at, 0.25 * way, 0))
        text = fitted(words, at_mm, size * self.step_mm, room * self.step_mm, ink)
        return replace(text, anchor="start" if way > 0 else "end" if way else "middle", bold=size > 1)

    def _mm(self, point: Point) -> Point:
        return point[0] * self.step_mm, -point[1] * self.step_mm

    def _part(self, placed: Placed) -> Iterator[Shape]:
        yield from (self.line(map(placed.place, line)) for line in placed.symbol.lines)
        for end in placed.ends():
            root = offset(end.at, *end.way, 180)
            ink = colour(end.net) if end.net else _UNUSED
            yield self.line((end.at, root), ink)
            if placed.symbol.names_pins:
                yield self.text(end.pin.name, root, -end.way[0], ink)
                if end.pin.number != end.pin.name:
                    yield self.text(end.pin.number, offset(root, end.way[0] / 2, -0.4), 0, ink, 0.62)
        component = placed.component
        words = component.reference, component.part.value or component.part.name
        yield from map(self.text, words, placed.captions())

    def _label(self, label: Label) -> Iterator[Shape]:
        if label.is_ground:
            yield from (self.line(offset(label.at, *point) for point in line) for line in GROUND_LINES)
        else:
            words, at = self.names.get(label.net, label.net), offset(label.at, 0, 0.6 * label.way[1])
            yield self.text(words, at, label.way[0], colour(label.net))
