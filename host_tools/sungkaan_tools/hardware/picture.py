"""The finished board, drawn from the same plan as its cut files."""

import itertools

from sungkaan.board import RING_LEDS
from sungkaan_tools.hardware import areas, stack
from sungkaan_tools.hardware.camera import FOOT_MM, RUBBER, STEEL, Camera, page
from sungkaan_tools.hardware.drawing import INK, Circle, Drawing, Path, Shape, Style, line, mapped, offset
from sungkaan_tools.hardware.marks import cover_marks, dot_degrees
from sungkaan_tools.hardware.plan import Plan
from sungkaan_tools.layout.checks import RING_BAND_MM

_AMBER, _BLUE = "#ff9d14", "#2f7bff"
_HOUSES = (3, 0, 9, 5, 1, 10, 4, 8, 2, 6, 0, 12, 7, 4)  # the stones of a game under way
_HOMES = (14, 13)  # a ten and some ones


def picture(plan: Plan) -> Drawing:
    """The finished board, in the middle of a game."""
    camera, build = Camera(9, 0.62), plan.build
    outline = areas.outline(plan.layout)
    shapes = [camera.flat(outline.buffer(mm), -FOOT_MM, Style(fill="#00000010")) for mm in range(12, -6, -3)]
    shapes += _lead(plan, camera)
    z_mm = 0.0
    for ply in _plies(build):
        shapes += camera.solids([outline], z_mm, ply.thickness_mm, ply.colours)
        z_mm += ply.thickness_mm
    shapes += _glow(plan, camera, z_mm) + _marks(plan, camera, z_mm)
    heads = [areas.disc(screw, 2.8) for screw in plan.screws + plan.legs]
    shapes += camera.solids(heads, z_mm, 1.6, STEEL)
    return page(f"{plan.layout.name}: {build.title}", shapes, "#dcd6cb", 0)


def _plies(build: stack.Build) -> list[stack.Stock]:
    """From the base up."""
    base, *upper = reversed(build.plates.values())
    if build.is_wired:
        upper[1:1] = [build.wall] if "carrier" in build.plates else [build.wall, stack.CARVED]
    return [base, *[build.wall] * build.tray_courses, *upper]


def _lead(plan: Plan, camera: Camera) -> list[Shape]:
    """From its notch down to the table."""
    (x_mm, y_mm), build = plan.notches[0].place, plan.build
    degrees = 90 if abs(y_mm) / plan.layout.height_mm > abs(x_mm) / plan.layout.width_mm else 180
    drop_mm = build.tray_courses * build.wall.thickness_mm + FOOT_MM
    points = []
    for step in range(15):
        fall = min(1, max(0, step - 3) / 11)
        place = offset((x_mm, y_mm), 4 * step, 0, degrees)
        points.append(camera.sees(place, drop_mm * (1 - fall**2 * (3 - 2 * fall)) - FOOT_MM))
    return [line(Style(RUBBER[0], width_mm=3.6), *points)]


def _glow(plan: Plan, camera: Camera, z_mm: float) -> list[Shape]:
    layout = plan.layout
    has_homes = any(ring.role == "home" for ring in layout.rings)
    stones = {"house": itertools.cycle(_HOUSES), "home": itertools.cycle(_HOMES)}
    stones["store"] = itertools.cycle([0] if has_homes else _HOUSES[2:])
    shapes: list[Shape] = []
    lit = []
    for ring in layout.rings:
        shapes.append(camera.flat(areas.disc(ring.centre, layout.ring_mm / 2), z_mm, Style(fill="#00000012")))
        count = next(stones[ring.role])
        dots = [_AMBER] * count if count <= RING_LEDS else [_AMBER] * (count - 10)
        tens = [(RING_LEDS - 1, _BLUE)] * (count > RING_LEDS)
        for hour, colour in [*enumerate(dots), *tens]:
            led = offset(ring.centre, (layout.ring_mm - RING_BAND_MM) / 2, 0, dot_degrees(layout, ring)[hour])
            lit.append((camera.sees(led, z_mm), colour))
    shapes += [Circle(led, 3.7, Style(fill=colour + "44")) for led, colour in lit]
    shapes += [Circle(led, 1.7, Style(colour, "#fff3dd", 1.5)) for led, colour in lit]
    return shapes


def _marks(plan: Plan, camera: Camera, z_mm: float) -> list[Shape]:
    shapes: list[Shape] = []
    scored = Style("#55555599", width_mm=0.3)
    for mark in cover_marks(plan):
        if isinstance(mark, Circle):
            shapes.append(camera.flat(areas.disc(mark.centre, mark.radius_mm), z_mm, scored))
        elif isinstance(mark, Path):
            points = tuple(camera.sees(point, z_mm) for point in mark.points)
            shapes.append(Path(points, Style(fill=INK) if mark.closed else scored, mark.closed))
        elif not mark.text.isdigit():  # the dial's numbers are too small to show
            shapes += mapped([mark], lambda point: camera.sees(point, z_mm), camera.degrees)
    return shapes
