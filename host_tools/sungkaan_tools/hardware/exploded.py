"""The case taken apart, drawn from the same plan as its cut files."""

from collections.abc import Iterable

import shapely

from sungkaan_tools.hardware import areas, drawing, fit, stack
from sungkaan_tools.hardware.camera import FOOT_MM, RUBBER, STEEL, Camera, page
from sungkaan_tools.hardware.drawing import INK, Circle, Point, Shape, Style, Text, line, moved, offset
from sungkaan_tools.hardware.plan import CONTROLLER_MM, SENSOR_MM, Plan
from sungkaan_tools.hardware.walls import Wall
from sungkaan_tools.layout.checks import RING_BAND_MM

_CIRCUIT = ("#2f7d4f", "#1d5434")
_PERFBOARD = ("#c9a227", "#8d7018")
_COPPER = "#d08a4e"
_SHADE = "#4a3420"


def exploded(plan: Plan) -> drawing.Drawing:
    camera = Camera(6, 0.33)
    levels = _Levels(plan, camera).from_the_base_up()
    _, low_mm, right_mm, high_mm = shapely.Polygon(camera.corners(areas.outline(plan.layout), 0)).bounds
    step_mm = round(max(0.72 * (high_mm - low_mm), 55))
    shapes: list[Shape] = []
    rise_mm = 0.0
    for name, note, height_mm, parts in levels:
        label: list[Shape] = [
            line(Style("#888888"), (right_mm + 3, 14), (right_mm + 14, 14)),
            Text(name, (right_mm + 17, 12), 9, bold=True),
            *(Text(row, (right_mm + 17, 2 - 9 * at), 7) for at, row in enumerate(note.split("\n"))),
        ]
        shapes += moved(parts + label, 0, rise_mm)
        rise_mm += step_mm + height_mm
    return page(f"{plan.layout.name}: taken apart", shapes, "#ffffff", 185)


_Level = tuple[str, str, float, list[Shape]]  # its name, a note, its height, and its shapes


class _Levels:
    """The parts that are lifted off together."""

    def __init__(self, plan: Plan, camera: Camera) -> None:
        self._plan, self._camera, self._wall = plan, camera, Wall(plan)
        self._outline = areas.outline(plan.layout)

    def from_the_base_up(self) -> list[_Level]:
        middle = {
            "plywood": (self._shelf, self._carrier, self._baffle),
            "wooden": (self._shelf, self._carved_board),
            "pcb": (self._circuit_board,),
        }[self._plan.layout.build]
        return [level() for level in (self._base, self._tray_wall, *middle, self._cover)]

    def _discs(self, centres: Iterable[Point], diameter_mm: float, z_mm: float, fill: str) -> list[Shape]:
        return [self._camera.flat(areas.disc(at, diameter_mm / 2), z_mm, Style(fill=fill)) for at in centres]

    def _rods(self, centres: list[Point], size_mm: Point, z_mm: float, colours: stack.Colours) -> list[Shape]:
        discs = [areas.disc(at, size_mm[0] / 2) for at in centres]
        return self._camera.solids(discs, z_mm, size_mm[1], colours)

    def _sheet(self, stock: stack.Stock) -> list[Shape]:
        """Its top is at height 0."""
        slab = self._camera.solids([self._outline], -stock.thickness_mm, stock.thickness_mm, stock.colours)
        return slab + self._discs(self._plan.screws, stack.SCREW_HOLE_MM, 0, _SHADE)

    def _courses(self, courses: range) -> list[Shape]:
        mm, colours = self._plan.build.wall.thickness_mm, self._plan.build.wall.colours
        shapes = []
        for level, course in enumerate(courses):
            bricks = [brick.area for brick in self._wall.bricks(course)]
            shapes += self._camera.solids(bricks, level * mm, mm, colours)
        return shapes + self._discs(self._plan.screws, stack.SCREW_HOLE_MM, len(courses) * mm, _SHADE)

    def _base(self) -> _Level:
        plan, stock = self._plan, self._plan.build.plates["base"]
        feet = [screw for screw in plan.screws if screw not in plan.posts]
        shapes = self._rods(feet, (12, FOOT_MM), -22, RUBBER) + self._sheet(stock)
        shapes += self._discs([hole for notch in plan.notches for hole in notch.ties], 4, 0, _SHADE)
        shapes += self._discs(plan.vents, 3, 0, _SHADE)
        if plan.layout.build == "wooden":
            shapes[:0] = self._rods(feet, (6, 2), -72, STEEL) + self._rods(feet, (3, 40), -70, STEEL)
        if not plan.build.is_wired:
            return "base", f"{stock}, on rubber feet.\nThe lead is tied to it", 0, shapes
        shapes += self._camera.solids([areas.box(plan.controller, CONTROLLER_MM)], 1, 2, _PERFBOARD)
        shapes += self._camera.solids([areas.box(offset(plan.controller, -9, 8), (51, 21))], 3, 12, _CIRCUIT)
        return "base", f"{stock}, on rubber feet.\nController, and ties for the leads", 0, shapes

    def _tray_wall(self) -> _Level:
        build = self._plan.build
        note = f"{build.tray_courses} courses of {build.wall},\nglued to the base"
        if self._plan.layout.build != "wooden":
            note += f". Nuts in course {stack.NUT_COURSE}"
        courses = self._courses(range(1, build.tray_courses + 1))
        return "wall", note, build.tray_courses * build.wall.thickness_mm, courses

    def _shelf(self) -> _Level:
        plan, stock = self._plan, self._plan.build.plates["shelf"]
        shapes = self._sheet(stock) + self._discs([plan.riser], stack.RISER_MM, 0, _SHADE)
        hidden = Style("#274b7c", width_mm=0.5, dashed=True)
        shapes += [self._camera.flat(areas.box(at, SENSOR_MM), 0, hidden) for at in plan.sensors.values()]
        shapes += self._courses(range(plan.build.courses, plan.build.courses + 1))
        note = f"{stock}, and course {plan.build.courses}.\nSensors and pad wires beneath"
        if "carrier" not in plan.build.plates:
            return "shelf", note, 6, shapes
        return "shelf", note + ",\na spring for each pad above", 12, shapes + self._springs()

    def _springs(self) -> list[Shape]:
        shapes: list[Shape] = []
        radius_mm = stack.spring_mm(self._plan.layout) / 2
        for pad in self._plan.layout.pads:
            coil = (self._camera.sees(offset(pad.centre, radius_mm, 0, 45 * n), n / 2) for n in range(33))
            shapes.append(line(Style("#555a61", width_mm=0.6), *coil))
        return shapes

    def _rings(self, z_mm: float, inside: str) -> list[Shape]:
        layout = self._plan.layout
        centres = [ring.centre for ring in layout.rings]
        shapes = self._rods(centres, (layout.ring_mm, 1.6), z_mm, RUBBER)
        shapes += self._discs(centres, layout.ring_mm - 2 * RING_BAND_MM, z_mm + 1.6, inside)
        return shapes + self._leds(z_mm + 2)

    def _leds(self, z_mm: float) -> list[Shape]:
        layout = self._plan.layout
        radius_mm = (layout.ring_mm - RING_BAND_MM) / 2
        turns = [360 * led / layout.per_ring for led in range(layout.per_ring)]
        places = (offset(ring.centre, 0, radius_mm, degrees) for ring in layout.rings for degrees in turns)
        return [Circle(self._camera.sees(place, z_mm), 1.1, Style(fill="#fff")) for place in places]

    def _carrier(self) -> _Level:
        layout, stock = self._plan.layout, self._plan.build.plates["carrier"]
        shapes = self._sheet(stock) + self._rings(0, stock.colours[0])
        shapes += self._discs([pad.centre for pad in layout.pads], stack.spring_hole_mm(layout), 0, _SHADE)
        return "carrier", f"{stock}. Rings above,\nLED wires and one plug beneath", 0, shapes

    def _baffle(self) -> _Level:
        layout, stock = self._plan.layout, self._plan.build.plates["baffle"]
        shapes = self._sheet(stock)
        for pad in layout.pads:
            shapes += self._discs([pad.centre], stack.window_mm(layout, pad), 0, _SHADE)
        return "baffle", f"{stock}, glued to the carrier.\nIt keeps each ring's light in its pit", 0, shapes

    def _carved_board(self) -> _Level:
        layout = self._plan.layout
        shapes = self._sheet(stack.CARVED)
        for pad in layout.pads:
            shapes += self._discs([pad.centre], layout.diameter_mm(pad) + 8, 0, _SHADE)
        shapes += self._rings(-2, _SHADE) + self._springs()
        note = "A ring and a spring in each pit,\nLED wires beneath"
        return "your carved board", note, 0, moved(shapes, 0, stack.CARVED.thickness_mm / 2)

    def _circuit_board(self) -> _Level:
        plan, layout = self._plan, self._plan.layout
        shapes = self._rods(plan.legs, (6, 20), -34, stack.OPAL.colours)
        shapes += self._camera.solids([shapely.Polygon(fit.outline(layout))], 0, fit.THICKNESS_MM, _CIRCUIT)
        shapes += self._discs([pad.centre for pad in layout.pads], layout.pad_mm, 1.6, _COPPER)
        shapes += self._discs(plan.legs, stack.SCREW_HOLE_MM, 1.6, INK) + self._leds(1.6)
        note = "All its parts are beneath it.\nSpacers hold it to the cover,\nand serve as legs"
        return "circuit board", note, 0, shapes

    def _cover(self) -> _Level:
        plan, layout = self._plan, self._plan.layout
        shapes = self._sheet(stack.OPAL)
        rim = Style("#777777")
        shapes += [self._camera.flat(areas.disc(r.centre, layout.ring_mm / 2), 0, rim) for r in layout.rings]
        note = f"{stack.OPAL}. No wire\ngoes to it"
        if plan.build.is_wired:
            shapes += self._discs([pad.centre for pad in layout.pads], layout.pad_mm, 0, _COPPER + "77")
            note += "; copper discs beneath"
        for centres, length_mm in ((plan.screws, 12 if layout.build == "wooden" else 30), (plan.legs, 10)):
            shapes += self._rods(centres, (3, length_mm), 12, STEEL)
            shapes += self._rods(centres, (6, 2), 12 + length_mm, STEEL)
        return "cover", note, 0, shapes
