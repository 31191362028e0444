"""The shortest way for a wire among obstacles."""

import itertools
import math
from collections.abc import Sequence

import networkx
import numpy
import shapely

from sungkaan_tools.hardware.drawing import Point

_STAND_OFF_MM = 0.05  # corners lie this far out, so that a wire along an obstacle's side does not touch it


def keep_out(centre: Point, radius_mm: float) -> shapely.Polygon:
    """A polygon round the circle. It has few corners, since the search tries them all."""
    return shapely.Point(centre).buffer(radius_mm / math.cos(math.pi / 12), quad_segs=3)


def shortest_way(
    start: Point, end: Point, room: shapely.Polygon, obstacles: Sequence[shapely.Polygon]
) -> list[Point] | None:
    """None if there is no way. Only the obstacles that get in the way are ever searched round."""
    met = numpy.zeros(len(obstacles), dtype=bool)
    everything = numpy.array(obstacles, dtype=object)
    while way := _way_round(start, end, room, everything[met].tolist()):
        in_the_way = shapely.intersects(shapely.LineString(way), everything)
        if not in_the_way.any():
            return way
        met |= in_the_way
    return None


def _way_round(
    start: Point, end: Point, room: shapely.Polygon, obstacles: list[shapely.Polygon]
) -> list[Point] | None:
    """The shortest over the obstacles' corners, with a step between any two that see each other."""
    blocked = shapely.union_all(obstacles)
    shapely.prepare(blocked)
    outside = shapely.get_coordinates(shapely.buffer(obstacles, _STAND_OFF_MM, join_style="mitre")).round(3)
    usable = shapely.contains_xy(room, outside) & ~shapely.intersects_xy(blocked, outside)
    steps = list(itertools.combinations([start, end, *sorted(map(tuple, outside[usable].tolist()))], 2))
    clear = itertools.compress(steps, ~shapely.intersects(blocked, shapely.linestrings(steps)))
    graph = networkx.Graph({start: {}, end: {}})
    graph.add_weighted_edges_from((a, b, round(1e4 * math.dist(a, b))) for a, b in clear)  # so ties are exact
    return networkx.dijkstra_path(graph, start, end) if networkx.has_path(graph, start, end) else None
