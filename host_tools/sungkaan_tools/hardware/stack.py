"""What each build is made of, from the cover down, and the sizes that its layers share."""

from dataclasses import dataclass

from sungkaan_tools.layout import Layout, Pad
from sungkaan_tools.layout.checks import RING_BAND_MM

SCREW_HOLE_MM = 3.2
NUT_POCKET_MM = 5.7  # across the flats; an M3 nut is 5.5
NUT_COURSE = 2  # counted from the base, so that a screw's tip has the first course to run into
POST_MM = 14
WIRE_HOLE_MM = 4
RISER_MM = 16  # passes the LED lead's plug
NOTCH_MM = 5  # passes a lead, and not a child's finger
SPARE_PADS = 3
WINDOW_PLAY_MM = 1  # on the diameter

Colours = tuple[str, str]  # a solid's top and its sides

_WIDEST_SPRING_MM = 10
_SPRING_PLAY_MM = 2
_LEAST_WEB_MM = 2.5  # between a spring's hole and the slots round it


@dataclass(frozen=True)
class Stock:
    """A sheet material. Its price is a rough guess."""

    kind: str
    thickness_mm: int
    usd_a_square_metre: float
    notes: str
    colours: Colours = ("#e6c99a", "#6f4a2b")  # a laser leaves a dark edge

    def __str__(self) -> str:
        return f"{self.thickness_mm} mm {self.kind}"


OPAL = Stock("opal acrylic", 2, 60, "Frosted. Never thicker, and never PVC", ("#f1f0ec", "#cfd0cf"))
CARVED = Stock("carved board", 32, 0, "Its thickness is a guess", ("#9a6236", "#7a4a26"))
PLY_3 = Stock("plywood", 3, 25, "MDF")
PLY_4 = Stock("plywood", 4, 30, "MDF. The baffle must be opaque, and taller than a ring")
PLY_6 = Stock("plywood", 6, 35, "MDF, or any board from 5.5 to 6 mm")
WALL_PLY_4 = Stock("plywood", 4, 30, "MDF, or any board from 3.6 to 4 mm")


@dataclass(frozen=True)
class Build:
    """The tray is the base and a wall glued up in courses. All the rest lifts off it."""

    title: str
    guide: str  # its page in the project's hardware folder
    plates: dict[str, Stock]  # the layers that are as large as the board
    wall: Stock
    wall_mm: float  # the wall's width
    tray_courses: int
    notched_courses: int  # the top ones, where the leads come in

    @property
    def is_wired(self) -> bool:
        """A wired build has a shelf for its pad wires, and one more course to hold the LED wires off it."""
        return "shelf" in self.plates

    @property
    def courses(self) -> int:
        return self.tray_courses + self.is_wired

    @property
    def height_mm(self) -> int:
        plates_mm = sum(stock.thickness_mm for stock in self.plates.values())
        return plates_mm + self.courses * self.wall.thickness_mm


BUILDS = {
    "plywood": Build(
        "hand-wired, in plywood",
        "README.md",
        {"cover": OPAL, "baffle": PLY_4, "carrier": PLY_3, "shelf": PLY_3, "base": PLY_3},
        wall=PLY_6,
        wall_mm=16,
        tray_courses=4,
        notched_courses=1,
    ),
    "wooden": Build(
        "hand-wired, in a carved board",
        "wooden.md",
        {"cover": OPAL, "shelf": PLY_3, "base": PLY_3},
        wall=PLY_6,
        wall_mm=16,
        tray_courses=4,
        notched_courses=1,
    ),
    "pcb": Build(
        "an assembled circuit board",
        "pcb.md",
        {"cover": OPAL, "base": WALL_PLY_4},
        wall=WALL_PLY_4,
        wall_mm=10,
        tray_courses=6,
        notched_courses=2,
    ),
}


def screw_mm(build: Build) -> int:
    """The longest standard screw that ends inside the base, even if the wall is a tenth thin."""
    wall_mm = build.courses * build.wall.thickness_mm
    return int(build.height_mm - wall_mm / 10) // 5 * 5


def window_mm(layout: Layout, pad: Pad) -> float:
    """The diameter of the pad's hole in the baffle."""
    return layout.diameter_mm(pad) + WINDOW_PLAY_MM


def spring_mm(layout: Layout) -> int:
    """The widest spring that lands inside its disc and passes inside its ring."""
    inside_mm = layout.ring_mm - 2 * (RING_BAND_MM + _LEAST_WEB_MM)
    return int(min(_WIDEST_SPRING_MM, min(layout.pad_mm, inside_mm) - _SPRING_PLAY_MM))


def spring_hole_mm(layout: Layout) -> int:
    return spring_mm(layout) + _SPRING_PLAY_MM


def spring_gap_mm(build: Build) -> int:
    """From the shelf to the cover."""
    return build.wall.thickness_mm + sum(build.plates[name].thickness_mm for name in ("carrier", "baffle"))
