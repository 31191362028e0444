"""Where each LED of a rectangular panel lies in the chain, for every way in which panels are wired.

Columns count from the left and rows from the top. A wiring is a sum of the four flags below.
"""

from array import array

from sungkaan.board import Board
from sungkaan.compat import const

# The corner comes first, so that counting up tries the likeliest slips first.
FROM_RIGHT = const(1)
FROM_BOTTOM = const(2)
NOT_SNAKING = const(4)  # every line runs the same way
BY_ROWS = const(8)
WIRINGS = const(16)


def place_of(column: int, row: int, columns: int, rows: int, wiring: int) -> int:
    if wiring & FROM_RIGHT:
        column = columns - 1 - column
    if wiring & FROM_BOTTOM:
        row = rows - 1 - row
    line, along, length = (row, column, columns) if wiring & BY_ROWS else (column, row, rows)
    if line & 1 and not wiring & NOT_SNAKING:
        along = length - 1 - along
    return line * length + along


def cell_of(place: int, columns: int, rows: int, wiring: int) -> tuple[int, int]:
    """The column and the row."""
    length = columns if wiring & BY_ROWS else rows
    line, along = place // length, place % length
    if line & 1 and not wiring & NOT_SNAKING:
        along = length - 1 - along
    column, row = (along, line) if wiring & BY_ROWS else (line, along)
    if wiring & FROM_RIGHT:
        column = columns - 1 - column
    if wiring & FROM_BOTTOM:
        row = rows - 1 - row
    return column, row


def rewire(board: Board, wiring: int) -> None:
    """Keep every dot in its column and row, on a panel that is wired this way."""
    assert board.panel
    columns, rows, before = board.panel
    places = array("H", board.led_places)
    for dot, place in enumerate(places):
        column, row = cell_of(place, columns, rows, before)
        places[dot] = place_of(column, row, columns, rows, wiring)
    board.panel, board.led_places = (columns, rows, wiring), places
