"""A rectangular panel of LEDs, centred on the board, and the blocks into which pits divide it."""

from dataclasses import dataclass

from sungkaan import panel as wirings

Cell = tuple[int, int]  # a column from the left and a row from the top, both from 0

CORNERS = {
    "top left": 0,
    "top right": wirings.FROM_RIGHT,
    "bottom left": wirings.FROM_BOTTOM,
    "bottom right": wirings.FROM_RIGHT + wirings.FROM_BOTTOM,
}


@dataclass(frozen=True)
class Block:
    column: int
    row: int
    columns: int
    rows: int

    @classmethod
    def around(cls, cells: list[Cell]) -> "Block":
        columns, rows = zip(*cells, strict=True)
        return cls(min(columns), min(rows), max(columns) - min(columns) + 1, max(rows) - min(rows) + 1)

    def cells(self) -> list[Cell]:
        return [(self.column + x, self.row + y) for y in range(self.rows) for x in range(self.columns)]

    def border(self) -> list[Cell]:
        """Clockwise from the middle of the top. A single line of LEDs is read from its first."""
        if min(self.columns, self.rows) == 1:
            return self.cells()
        left, top = self.column, self.row
        right, bottom = left + self.columns - 1, top + self.rows - 1
        lap = [(column, top) for column in range(left, right)] + [(right, row) for row in range(top, bottom)]
        lap += [(left + right - column, top + bottom - row) for column, row in lap]
        return lap[self.columns // 2 :] + lap[: self.columns // 2]


@dataclass(frozen=True)
class Panel:
    columns: int
    rows: int
    wiring: int  # as `sungkaan.panel` explains
    pitch_mm: float
    row_pitch_mm: float

    @property
    def leds(self) -> int:
        return self.columns * self.rows

    @property
    def size_mm(self) -> tuple[float, float]:
        return self.columns * self.pitch_mm, self.rows * self.row_pitch_mm

    def place(self, cell: Cell) -> int:
        """In the chain."""
        return wirings.place_of(*cell, self.columns, self.rows, self.wiring)

    def cell(self, place: int) -> Cell:
        return wirings.cell_of(place, self.columns, self.rows, self.wiring)

    def centre_mm(self, column: float, row: float) -> tuple[float, float]:
        return (column - (self.columns - 1) / 2) * self.pitch_mm, (
            (self.rows - 1) / 2 - row
        ) * self.row_pitch_mm

    def frame_mm(self, block: Block) -> tuple[tuple[float, float], tuple[float, float]]:
        """A block's centre and its size."""
        centre = self.centre_mm(block.column + (block.columns - 1) / 2, block.row + (block.rows - 1) / 2)
        return centre, (block.columns * self.pitch_mm, block.rows * self.row_pitch_mm)
