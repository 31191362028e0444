"""The wall: courses of curved strips, laid like bricks, with a post under each inner screw."""

import itertools
import math
from dataclasses import dataclass

import shapely

from sungkaan_tools.hardware import areas, stack
from sungkaan_tools.hardware.drawing import Point, degrees_to, offset
from sungkaan_tools.hardware.plan import Plan

_JOINT_MM = 0.2  # so that a strip that is cut a little long still goes in
_SHORTEST_MM = 35  # a joint this near a notch is left out


@dataclass(frozen=True)
class Brick:
    course: int  # from 1, on the base
    area: shapely.Polygon
    screws: list[Point]
    is_post: bool = False


class Wall:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._middle = areas.outline(plan.layout, plan.build.wall_mm / 2).exterior
        self.area = areas.outline(plan.layout) - areas.outline(plan.layout, plan.build.wall_mm)

    def along_mm(self, point: Point) -> float:
        return self._middle.project(shapely.Point(point))

    def place(self, along_mm: float) -> tuple[Point, float]:
        """A point on the wall's middle line, and the wall's direction there in degrees."""
        before, here, after = (
            self._middle.interpolate((along_mm + step_mm) % self._middle.length) for step_mm in (-3, 0, 3)
        )
        return (here.x, here.y), degrees_to((before.x, before.y), (after.x, after.y))

    def bricks(self, course: int) -> list[Brick]:
        plan, build = self._plan, self._plan.build
        is_notched = 0 <= build.tray_courses - course < build.notched_courses
        gaps = [(self.along_mm(notch.place), notch.width_mm) for notch in plan.notches if is_notched]
        gaps += [
            (joint_mm, _JOINT_MM)
            for joint_mm in self._joints(course)
            if all(self._apart_mm(joint_mm, notch_mm) > _SHORTEST_MM for notch_mm, _ in gaps)
        ]
        cuts = []
        for along_mm, width_mm in gaps:
            centre, degrees = self.place(along_mm)
            cuts.append(areas.box(centre, (width_mm, 3 * build.wall_mm), degrees))
        bricks = [
            Brick(course, strip, [screw for screw in plan.screws if shapely.contains_xy(strip, *screw)])
            for strip in areas.polygons(self.area - shapely.union_all(cuts))
        ]
        return bricks + [Brick(course, areas.disc(at, stack.POST_MM / 2), [at], True) for at in plan.posts]

    def flat_degrees(self, brick: Brick) -> float:
        """The turn that lays a strip on its chord, with its back up."""
        corners = areas.points_of(brick.area.exterior)
        start, end = max(itertools.combinations(corners, 2), key=lambda ends: round(math.dist(*ends), 3))
        degrees = round(-degrees_to(start, end), 3)
        faces_up = offset((0, 0), brick.area.centroid.x, brick.area.centroid.y, degrees)[1] > 0
        return degrees if faces_up else degrees + 180

    def _joints(self, course: int) -> list[float]:
        """Midway between every other pair of screws, so that two screws place each strip."""
        screws = sorted(self.along_mm(screw) for screw in self._plan.screws if screw not in self._plan.posts)
        pairs = itertools.pairwise([*screws, screws[0] + self._middle.length])
        return [(one + other) / 2 for one, other in pairs][course % 2 :: 2]

    def _apart_mm(self, one_mm: float, other_mm: float) -> float:
        return abs(math.remainder(one_mm - other_mm, self._middle.length))
