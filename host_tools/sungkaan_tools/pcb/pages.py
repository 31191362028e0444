"""The pages of the board's schematic, which use one another as blocks."""

from dataclasses import dataclass, field

from sungkaan_tools.hardware.drawing import Point, offset
from sungkaan_tools.hardware.sheet import Sheet
from sungkaan_tools.hardware.symbols import LEFT, RIGHT

STEP_MM = 2.54
BLOCK_SIZE = (8, 5)
PORTS = {"DIN": ((0, 1), LEFT), "DOUT": ((8, 1), RIGHT), "PAD": ((0, 4), LEFT)}  # of a ring's block


@dataclass(frozen=True)
class Block:
    """A page used on another. `renamed` gives this use's references where they are not the page's own."""

    name: str
    sheet: "Page"
    at: Point
    renamed: dict[str, str] = field(default_factory=dict)

    def ports(self) -> dict[str, Point]:
        used = {label.net for label in self.sheet.labels if label.is_port}
        return {name: offset(self.at, *at) for name, (at, _) in PORTS.items() if name in used}


@dataclass
class Page(Sheet):
    name: str = ""  # of its file
    title: str = ""
    blocks: list[Block] = field(default_factory=list)

    def pages(self) -> list["Page"]:
        """This page and those under it, once each."""
        below = (page for block in self.blocks for page in block.sheet.pages())
        return list({page.name: page for page in (self, *below)}.values())
