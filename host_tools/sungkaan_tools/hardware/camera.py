"""Draws solids as they look from above and to one side."""

from collections.abc import Iterable
from dataclasses import dataclass

import shapely

from sungkaan_tools.hardware import areas
from sungkaan_tools.hardware.drawing import Drawing, Path, Point, Shape, Style, Text, offset, on_paper
from sungkaan_tools.hardware.stack import Colours

STEEL = ("#c9ccd1", "#8b9097")
RUBBER = ("#3a3a3a", "#222222")
FOOT_MM = 5


@dataclass(frozen=True)
class Camera:
    """Looks down on the board from player 1's side, with no perspective."""

    degrees: float
    tilt: float  # the sine of its angle above the table

    def sees(self, point: Point, z_mm: float) -> Point:
        x_mm, y_mm = offset((0, 0), *point, self.degrees)
        return round(x_mm, 1), round(y_mm * self.tilt + z_mm * (1 - self.tilt**2) ** 0.5, 1)

    def corners(self, area: shapely.Polygon, z_mm: float) -> tuple[Point, ...]:
        return tuple(self.sees(corner, z_mm) for corner in areas.edge(area.simplify(0.2), Style()).points)

    def flat(self, area: shapely.Polygon, z_mm: float, style: Style) -> Shape:
        return Path(self.corners(area, z_mm), style, closed=True)

    def solids(
        self, parts: Iterable[shapely.Polygon], z_mm: float, mm: float, colours: Colours
    ) -> list[Shape]:
        """All their sides first, so that no side hides a neighbour's top."""
        sides: list[Shape] = []
        tops: list[Shape] = []
        for part in parts:
            low, high = self.corners(part, z_mm), self.corners(part, z_mm + mm)
            sides += [areas.edge(face, Style("#00000055", colours[1], 0.25)) for face in _swept(low, high)]
            tops.append(Path(high, Style(colours[1], colours[0], 0.25), closed=True))
        return sides + tops


def _swept(low: tuple[Point, ...], high: tuple[Point, ...]) -> list[shapely.Polygon]:
    """All that a shape passes over as it rises."""
    corners = [(low[at - 1], low[at], high[at], high[at - 1]) for at in range(len(low))]
    faces = shapely.convex_hull(shapely.linestrings(corners))
    whole = shapely.union_all([shapely.Polygon(low).buffer(0), *faces], grid_size=0.1)
    return areas.polygons(whole.simplify(0.12))


def page(title: str, shapes: list[Shape], background: str, words_mm: float) -> Drawing:
    """Sized to the shapes, with room for words on the right."""
    points = [point for shape in shapes if isinstance(shape, Path) for point in shape.points]
    left, bottom, right, top = map(round, shapely.MultiPoint(points).bounds)
    at = right + words_mm + 2, bottom - 12
    caption = Text("Drawn from the cut files. Not yet built.", at, 5.5, "end", "#5c574f")
    return on_paper(title, [*shapes, caption], (left - 10, bottom - 18, at[0] + 8, top + 12), background)
