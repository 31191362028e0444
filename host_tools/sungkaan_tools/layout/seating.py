"""Works out which ring shows which pit of each game, from the rings' roles and places alone."""

import math
from collections.abc import Sequence

from sungkaan.rules import GAMES, Position, variant
from sungkaan_tools.layout.pads import Pad

MOST_PLAYERS = 12
_SECTOR_HOUSES = 3  # that a player has in a game played round a circle
_QUARTERS = 4

Seating = tuple[str, int, bytes]


def seatings(rings: Sequence[Pad]) -> tuple[Seating, ...]:
    """Every (family, size, the ring of each pit) that the board has room for."""
    families = [game for game in map(variant, GAMES) if game.name == game.family]
    return tuple(
        (game.family, size, bytes(map(rings.index, pits)))
        for shape, seat in (("rows", _seat_in_rows), ("circle", _seat_in_circle))
        for game in families
        if game.shape == shape
        for size in game.sizes
        if (pits := seat(rings, game, size))
    )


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
    if with_role(rings, "home") or len(rings) != (_SECTOR_HOUSES + 1) * len(stores):
        return []
    outer = _outer_rings(rings)
    cuts = [
        [_triple(outer, middle + shift) for middle in range(0, len(outer), _SECTOR_HOUSES)]
        for shift in (0, -1, 1)
    ]
    return min(cuts, key=lambda cut: sum(min(_reach(triple, s) for s in stores) for triple in cut))


def _seat_in_rows(rings: Sequence[Pad], game: type[Position], holes: int) -> list[Pad] | None:
    if not (homes := with_role(rings, "home")):
        return None
    left, right = homes
    near, far = rows(rings)
    if holes > len(near):
        return None
    first = (len(near) - holes) // 2 if game.centred else 0
    near, far = near[first : first + holes], far[first : first + holes]
    if game.direction == "clockwise":
        return [*reversed(near), left, *far, right]
    return [*near, right, *reversed(far), left]


def _seat_in_circle(rings: Sequence[Pad], game: type[Position], players: int) -> list[Pad] | None:
    stores = with_role(rings, "store")
    outer = _outer_rings(rings)
    if game.holes != _SECTOR_HOUSES:
        return None
    if not stores:
        return _seat_in_quarters(rings, game, players)
    if players > min(len(stores), len(outer) // _SECTOR_HOUSES):
        return None
    places = sectors(rings) or [_triple(outer, middle) for middle in range(len(outer))]
    triples = [places[int(player * len(places) / players + 0.5)] for player in range(players)]
    if game.direction == "clockwise":
        triples = [triple[::-1] for triple in (triples[0], *reversed(triples[1:]))]
    owned = zip(triples, _share_out(triples, stores), strict=True)
    return [pit for triple, store in owned for pit in (*triple, store)]


def _seat_in_quarters(rings: Sequence[Pad], game: type[Position], players: int) -> list[Pad] | None:
    """Two rows with no stores between them: the homes and the middle house of each row serve as stores."""
    homes, (near, far) = with_role(rings, "home"), rows(rings)
    if not homes or len(near) <= 2 * _SECTOR_HOUSES or players > _QUARTERS:
        return None
    near_left, near_right = near[: _SECTOR_HOUSES + 1], [*near[-_SECTOR_HOUSES:], homes[1]]
    far_right, far_left = far[::-1][: _SECTOR_HOUSES + 1], [*far[::-1][-_SECTOR_HOUSES:], homes[0]]
    quarters = [near_right, far_right, far_left, near_left]
    # Rounding up leaves the far store to the last, since in the menu its seat hides an item.
    seats = [quarters[math.ceil(player * _QUARTERS / players)] for player in range(players)]
    if game.direction == "clockwise":
        seats = [[*seat[-2::-1], seat[-1]] for seat in (seats[0], *reversed(seats[1:]))]
    return [pit for seat in seats for pit in seat]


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
