"""The laser-cut parts, on their sheets. `stack` says how they go together."""

import functools
import math
from dataclasses import dataclass

import shapely

from sungkaan_tools.hardware import areas, drawing, nesting, seams, stack
from sungkaan_tools.hardware.drawing import CUT, Circle, Drawing, Path, Point, Shape, offset, rectangle
from sungkaan_tools.hardware.lettering import engraved
from sungkaan_tools.hardware.marks import SPARE_PADS, cover_marks, disc_count, pad_discs, pit_marks
from sungkaan_tools.hardware.nesting import Piece
from sungkaan_tools.hardware.plan import Plan
from sungkaan_tools.hardware.plates import Plate, Plates
from sungkaan_tools.hardware.stack import SCREW_HOLE_MM, WINDOW_PLAY_MM, WIRE_HOLE_MM, Stock, window_mm
from sungkaan_tools.hardware.walls import Brick, Wall
from sungkaan_tools.layout.model import SHEET_MARGIN_MM, Layout
from sungkaan_tools.layout.seating import with_role
from sungkaan_tools.support.errors import BadInput

__all__ = ["SPARE_PADS", "WINDOW_PLAY_MM", "Cutter", "Sheet", "choose_sheet", "cover_marks"]

GAUGE_MM = 20

_LEAST_SCREWS = 2
_NUMBER_ASIDE_MM = 12
# Common laser beds, among them 20 x 12, 24 x 18, 32 x 20 and 48 x 36 inches.
_SHEETS_MM = ((508, 305), (600, 300), (600, 400), (610, 457), (812, 508), (900, 600), (1219, 914))


def choose_sheet(layout: Layout) -> Point:
    """The layout's own sheet, or else the smallest common one that holds it, turned to lie as it does."""
    least = layout.width_mm + 2 * SHEET_MARGIN_MM, layout.height_mm + 2 * SHEET_MARGIN_MM
    short, long = sorted(layout.sheet_mm or next(filter(layout.fits, _SHEETS_MM), least))
    return (long, short) if layout.width_mm >= layout.height_mm else (short, long)


@dataclass(frozen=True)
class Sheet:
    name: str  # of its files
    layer: str  # a plate's name, or "wall"
    stock: Stock
    drawing: Drawing


@dataclass(frozen=True)
class Cutter:
    """Draws the beam's path, half a kerf into the waste, so that the parts come out at their true size."""

    plan: Plan
    kerf_mm: float

    def drawings(self) -> dict[str, Drawing]:
        layout = self.plan.layout
        drawings = {sheet.name: sheet.drawing for sheet in self.sheets}
        if self.plan.build.is_wired and disc_count(layout):
            drawings["pads"] = pad_discs(layout, disc_count(layout))
        return drawings | {"test-piece": self._test_piece()}

    @functools.cached_property
    def sheets(self) -> list[Sheet]:
        build = self.plan.build
        sheets = []
        for name, stock in build.plates.items():
            sheets += self._named(name, stock, self._laid_out(name))
        wall = Wall(self.plan)
        bricks = [brick for course in range(1, build.courses + 1) for brick in wall.bricks(course)]
        return sheets + self._named("wall", build.wall, self._nested([self._brick(wall, b) for b in bricks]))

    @functools.cached_property
    def pieces(self) -> dict[str, list[shapely.Polygon]]:
        """Each plate's pieces, seen from above."""
        layout, sheet_mm = self.plan.layout, choose_sheet(self.plan.layout)
        outline = areas.outline(layout)
        if layout.fits(sheet_mm):
            return {name: [outline] for name in self._plates}
        pieces, above = {}, None
        for name, plate in self._plates.items():
            is_held = functools.partial(self._is_held, name)
            above = seams.split(outline, plate.features, nesting.room_mm(sheet_mm), above, is_held)
            if above is None:
                raise self._too_small(f"the {name} cannot be split into pieces that fit it and are held")
            pieces[name] = above.pieces
        return pieces

    @functools.cached_property
    def _draughtsman(self) -> Plates:
        return Plates(self.plan, self.kerf_mm)

    @functools.cached_property
    def _plates(self) -> dict[str, Plate]:
        return {name: self._draughtsman.plate(name) for name in self.plan.build.plates}

    def _is_held(self, layer: str, piece: shapely.Polygon) -> bool:
        """The cover has only its screws. The other layers are glued."""
        screws = self.plan.screws + self.plan.legs
        return layer != "cover" or int(shapely.contains_xy(piece, screws).sum()) >= _LEAST_SCREWS

    def _too_small(self, reason: str) -> BadInput:
        width_mm, height_mm = choose_sheet(self.plan.layout)
        return BadInput(f"a {width_mm:g} x {height_mm:g} mm sheet is too small for this board: {reason}")

    def _named(self, layer: str, stock: Stock, pages: list[list[Shape]]) -> list[Sheet]:
        layout = self.plan.layout
        face = ", from below" if layer in self._plates and self._plates[layer].from_below else ""
        names = [f"{layer}-{number}" for number in range(1, len(pages) + 1)] if pages[1:] else [layer]
        return [
            Sheet(name, layer, stock, Drawing(f"{layout.name}: {name}{face}", choose_sheet(layout), shapes))
            for name, shapes in zip(names, pages, strict=True)
        ]

    def _laid_out(self, name: str) -> list[list[Shape]]:
        layout, plate = self.plan.layout, self._plates[name]
        if len(self.pieces[name]) > 1:
            faces = map(areas.mirrored, self.pieces[name]) if plate.from_below else self.pieces[name]
            return self._nested([self._piece_of(plate, area) for area in faces])
        whole = [*plate.shapes, self._outline((layout.width_mm, layout.height_mm), layout.corner_mm)]
        return [
            drawing.moved(
                whole, SHEET_MARGIN_MM + layout.width_mm / 2, SHEET_MARGIN_MM + layout.height_mm / 2
            )
        ]

    def _nested(self, pieces: list[Piece]) -> list[list[Shape]]:
        if (pages := nesting.nest(pieces, choose_sheet(self.plan.layout))) is None:
            raise self._too_small("a piece would not fit on it")
        return pages

    def _piece_of(self, plate: Plate, area: shapely.Polygon) -> Piece:
        shapes: list[Shape] = []
        for shape in plate.shapes:
            if isinstance(shape, Path) and not shape.closed:
                shapes += areas.lines_within(shape.points, area, shape.style)
            elif shapely.contains_xy(area, *drawing.some_point(shape)):
                shapes.append(shape)
        return Piece(area, [*shapes, self._edge(area)])

    def _brick(self, wall: Wall, brick: Brick) -> Piece:
        """A strip bears its course and, after a point, the number of each screw, which the base bears too."""
        holds_nuts = brick.course == stack.NUT_COURSE and self.plan.layout.build != "wooden"
        shapes: list[Shape] = []
        for screw in brick.screws:
            along_mm = wall.along_mm(screw)
            hole = self._pocket if holds_nuts else self._screw_hole
            shapes.append(hole(screw, wall.place(along_mm)[1]))
            if brick.is_post:
                continue
            number = f"{brick.course}.{self.plan.screws.index(screw) + 1}"
            for aside_mm in (_NUMBER_ASIDE_MM, -_NUMBER_ASIDE_MM):
                centre, degrees = wall.place(along_mm + aside_mm)
                if brick.area.contains(areas.box(centre, (11, 5), degrees)):
                    shapes.append(engraved(number, centre, 4, degrees))
                    break
        if brick.is_post:
            rim = Circle(brick.screws[0], (stack.POST_MM + self.kerf_mm) / 2, CUT)
            return Piece(brick.area, [*shapes, rim])
        return Piece(brick.area, [*shapes, self._edge(brick.area)], wall.flat_degrees(brick))

    def _screw_hole(self, centre: Point, _degrees: float = 0) -> Shape:
        return self._draughtsman.hole(centre, SCREW_HOLE_MM)

    def _pocket(self, centre: Point, degrees: float) -> Shape:
        """Its flats lie along the wall, which leaves the most wood beside them."""
        corner_mm = (stack.NUT_POCKET_MM - self.kerf_mm) / math.sqrt(3)
        return Path(tuple(offset(centre, corner_mm, 0, degrees + 60 * side) for side in range(6)), CUT, True)

    def _edge(self, area: shapely.Polygon) -> Path:
        return areas.edge(area.buffer(self.kerf_mm / 2, join_style="mitre"), CUT)

    def _outline(self, size_mm: Point, corner_mm: float) -> Path:
        grown_mm = size_mm[0] + self.kerf_mm, size_mm[1] + self.kerf_mm
        return rectangle((0, 0), grown_mm, CUT, corner_mm and corner_mm + self.kerf_mm / 2)

    def _test_piece(self) -> Drawing:
        """One pit of each layer above the tray. The square has no allowance: it measures the kerf."""
        layout, plates = self.plan.layout, self._draughtsman
        ring = with_role(layout.rings, "house")[0]
        side_mm = max(62, math.ceil(layout.ring_mm) + 25)
        gauge = (side_mm / 2 - 5 - GAUGE_MM / 2, 0)
        square = [engraved(f"{GAUGE_MM} - kerf", gauge, 3), rectangle(gauge, (GAUGE_MM, GAUGE_MM), CUT)]
        tiles: dict[str, list[Shape]] = {
            "shelf": [*square, plates.hole((0, 0), WIRE_HOLE_MM)],
            "carrier": plates.seat(ring),
            "baffle": [plates.hole((0, 0), window_mm(layout, ring))],
            "cover": pit_marks(layout, ring),
        }
        tiles = {name: shapes for name, shapes in tiles.items() if name in self.plan.build.plates}
        if "shelf" not in tiles:
            tiles = {"base": [*square], **tiles}
        screws = [offset((0, 0), side_mm / 2 - 6, side_mm / 2 - 6, 90 * corner) for corner in range(4)]
        pitch_mm = side_mm + 2 * SHEET_MARGIN_MM
        shapes = []
        for index, (name, inside) in enumerate(tiles.items()):
            tile = [*inside, engraved(name, (0, 5 - side_mm / 2), 4), *map(self._screw_hole, screws)]
            tile.append(self._outline((side_mm, side_mm), 4))
            shapes += drawing.moved(tile, (index + 0.5) * pitch_mm, pitch_mm / 2)
        return Drawing(f"{layout.name}: test piece", (len(tiles) * pitch_mm, pitch_mm), shapes)
