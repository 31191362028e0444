"""Works out which ring shows which pit of each game, from the rings' roles and places alone."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sungkaan_tools.layout.model import Pad

MOST_PLAYERS = 12
_SUNGKA_HOLES = (5, 7)
_MOST_KALAH_HOLES = 7
_KARA_HOLES = 3

Seating = tuple[str, int, bytes]


def seatings(rings: Sequence[Pad]) -> tuple[Seating, ...]:
    """Every (family, size, the ring of each pit) that the board has room for."""
    found = [*_two_row_seatings(rings), *_kara_seatings(rings)]
    return tuple((family, size, bytes(map(rings.index, pits))) for family, size, pits in found)


def house_rings(rings: Sequence[Pad]) -> bytes:
    """The houses in reading order: each row from the left, or round the circle from the near side."""
    if with_role(rings, "home"):
        near, far = rows(rings)
        houses = near + far
    elif triples := sectors(rings):
        houses = [house for triple in triples for house in triple]
    else:
        houses = _outer_rings(rings)
    return bytes(map(rings.index, houses))


def with_role(rings: Sequence[Pad], role: str) -> list[Pad]:
    """From left to right."""
    return sorted((ring for ring in rings if ring.role == role), key=lambda ring: ring.centre)


def rows(rings: Sequence[Pad]) -> tuple[list[Pad], list[Pad]]:
    """The near and far rows of a board with homes, each from left to right."""
    houses = with_role(rings, "house")
    _, middle_mm = _centroid(houses)
    return [h for h in houses if h.y_mm < middle_mm], [h for h in houses if h.y_mm >= middle_mm]


def sectors(rings: Sequence[Pad]) -> list[list[Pad]]:
    """The houses of a board with three for each store and no homes, in threes, anticlockwise from the near
    side. Other boards have none."""
    stores = with_role(rings, "store")
    if with_role(rings, "home") or len(rings) != (_KARA_HOLES + 1) * len(stores):
        return []
    outer = _outer_rings(rings)
    cuts = [
        [_triple(outer, middle + shift) for middle in range(0, len(outer), _KARA_HOLES)]
        for shift in (0, -1, 1)
    ]
    return min(cuts, key=lambda cut: sum(min(_reach(triple, s) for s in stores) for triple in cut))


def _two_row_seatings(rings: Sequence[Pad]) -> list[tuple[str, int, list[Pad]]]:
    if not (homes := with_role(rings, "home")):
        return []
    left, right = homes
    near, far = rows(rings)
    found = []
    for holes in _SUNGKA_HOLES:
        if holes <= len(near):
            first = (len(near) - holes) // 2
            used = slice(first, first + holes)
            found.append(("sungka", holes, [*reversed(near[used]), left, *far[used], right]))
    for holes in range(1, min(len(near), _MOST_KALAH_HOLES) + 1):
        found.append(("kalah", holes, [*near[:holes], right, *reversed(far[:holes]), left]))
    return found


def _kara_seatings(rings: Sequence[Pad]) -> list[tuple[str, int, list[Pad]]]:
    stores = with_role(rings, "store")
    outer = _outer_rings(rings)
    places = sectors(rings) or [_triple(outer, middle) for middle in range(len(outer))]
    found = []
    for players in range(2, min(len(stores), len(outer) // _KARA_HOLES) + 1):
        triples = [places[int(player * len(places) / players + 0.5)] for player in range(players)]
        owned = zip(triples, _share_out(triples, stores), strict=True)
        found.append(("kara", players, [pit for triple, store in owned for pit in (*triple, store)]))
    return found


def _outer_rings(rings: Sequence[Pad]) -> list[Pad]:
    """Houses and homes, anticlockwise from the one that faces the middle of the near side."""
    outer = [ring for ring in rings if ring.role != "store"]
    x_mm, y_mm = _centroid(outer)

    def from_near_side(ring: Pad) -> float:
        return round(math.atan2(ring.x_mm - x_mm, y_mm - ring.y_mm), 6)

    if homes := with_role(rings, "home"):
        near, far = rows(rings)
        outer = [*near, homes[1], *reversed(far), homes[0]]
    else:
        outer.sort(key=from_near_side)
    first = outer.index(min(outer, key=lambda ring: abs(from_near_side(ring))))
    return outer[first:] + outer[:first]


def _triple(outer: list[Pad], middle: int) -> list[Pad]:
    return [outer[(middle + step) % len(outer)] for step in (-1, 0, 1)]


def _share_out(triples: list[list[Pad]], stores: list[Pad]) -> list[Pad]:
    """A store for each player, as near as can be over all."""
    # A store that is nearest to two players would look like anybody's, so it stays dark if it can.
    nearest = [min(stores, key=lambda store: _reach(triple, store)) for triple in triples]
    undisputed = [store for store in stores if nearest.count(store) < 2]
    if len(undisputed) >= len(triples):
        if len(set(nearest)) == len(nearest):
            return nearest
        stores = undisputed
    # The best cost for each set of stores taken so far. A tie goes to the store on the player's right.
    best: dict[int, tuple[int, list[Pad]]] = {0: (0, [])}
    for triple in triples:
        costs = [round(1000 * _reach(triple, s) + math.dist(triple[-1].centre, s.centre)) for s in stores]
        options: dict[int, tuple[int, list[Pad]]] = {}
        for taken, (cost, chosen) in best.items():
            for index, store in enumerate(stores):
                after = taken | 1 << index
                if after != taken and (after not in options or cost + costs[index] < options[after][0]):
                    options[after] = (cost + costs[index], [*chosen, store])
        best = options
    return min(best.values(), key=lambda option: option[0])[1]


def _reach(triple: list[Pad], store: Pad) -> int:
    """Squared, so that one long reach costs more than two short ones; whole, so that ties are exact."""
    return round(math.dist(_centroid(triple), store.centre) ** 2)


def _centroid(pads: Sequence[Pad]) -> tuple[float, float]:
    return sum(pad.x_mm for pad in pads) / len(pads), sum(pad.y_mm for pad in pads) / len(pads)
