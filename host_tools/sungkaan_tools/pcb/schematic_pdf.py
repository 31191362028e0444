"""Prints the schematic, for readers with no KiCad. KiCad 6 can plot one only from its editor."""

from collections.abc import Iterator

from sungkaan_tools.hardware import render
from sungkaan_tools.hardware.drawing import Shape, offset, on_paper
from sungkaan_tools.hardware.sheet_drawing import Pen
from sungkaan_tools.hardware.symbols import frame
from sungkaan_tools.pcb.design import UNBUILT
from sungkaan_tools.pcb.pages import BLOCK_SIZE, PORTS, STEP_MM, Block, Page
from sungkaan_tools.pcb.rings import NAME_LETTERS


def schematic_pdf(top: Page) -> bytes:
    pen, drawings = Pen(STEP_MM), []
    for number, page in enumerate(top.pages(), 1):
        title = f"Sungkaan {top.design.layout.name}: {page.title}"
        shapes = [
            *(shape for block in page.blocks for shape in _block(pen, block)),
            *pen.sheet(page),
            pen.text(title, (111, 75), -1, size=1.6, room=40),
            pen.text(f"{UNBUILT}. Page {number} of {len(top.pages())}", (111, 77), -1, room=40),
        ]
        drawings.append(on_paper(title, shapes, (0, -210, 297, 0)))
    return render.pdf(drawings)


def _block(pen: Pen, block: Block) -> Iterator[Shape]:
    (width, height), first = BLOCK_SIZE, next(iter(block.renamed.values()), "")
    yield pen.line(frame(*block.at, *offset(block.at, width, height)))
    yield pen.text(block.name[:NAME_LETTERS], offset(block.at, width / 2, -0.7), size=1, room=15)
    yield pen.text(f"from {first}" if first else "see its page", offset(block.at, width / 2, height / 2))
    yield from (pen.text(name, at, -PORTS[name][1][0]) for name, at in block.ports().items())
