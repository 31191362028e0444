"""Makes all that a builder needs, from a layout alone."""

from sungkaan_tools.hardware import connections, paper, parts, render
from sungkaan_tools.hardware.layers import GAUGE_MM, Cutter, choose_sheet
from sungkaan_tools.hardware.plan import make_plan
from sungkaan_tools.hardware.schematic import schematic
from sungkaan_tools.hardware.tables import markdown_page, markdown_table, plain
from sungkaan_tools.hardware.underside import underside
from sungkaan_tools.layout import Layout

__all__ = ["INDEX_HEADING", "KERF_MM", "build_files"]

INDEX_HEADING = "# Build files: "
KERF_MM = 0.15

_CONTENTS = (
    ("parts.md, parts.csv", "What to order, and the power budget"),
    ("wiring.md, pad-channels.csv", "Every connection, and each pad's channel"),
    ("wiring.svg, underside.svg", "The circuit, and where its wires run"),
    (
        "test-piece.svg, .dxf",
        f"One pit's four layers. The base's square drops out at {GAUGE_MM} mm less the kerf",
    ),
    ("base.svg, .dxf", "3 mm plywood"),
    ("carrier.svg, .dxf", "3 mm plywood. Drawn from below: its engraved face goes down"),
    ("baffle.svg, .dxf", "4 mm plywood"),
    ("cover.svg, .dxf", "2 mm opal acrylic. Its engraved face goes up"),
    ("pads.svg, .dxf", "Copper discs, for scissors or a craft cutter. Not for a laser"),
    (
        "template-a4.pdf, template-letter.pdf",
        "The board and the discs at full size, for building with a drill",
    ),
)


def build_files(layout: Layout, kerf_mm: float = KERF_MM) -> dict[str, bytes]:
    """Each file's name and contents."""
    plan = make_plan(layout)
    files = {
        "README.md": _index(layout, kerf_mm),
        "parts.md": parts.parts_page(plan),
        "parts.csv": parts.parts_csv(plan),
        "wiring.md": connections.wiring_page(plan),
        "pad-channels.csv": connections.pad_csv(plan),
        "wiring.svg": render.svg(schematic(plan)),
        "underside.svg": render.svg(underside(plan)),
    }
    for name, drawing in Cutter(plan, kerf_mm).drawings().items():
        files[f"{name}.svg"] = render.svg(drawing)
        files[f"{name}.dxf"] = render.dxf(drawing)
    for size in paper.PAPERS_MM:
        files[f"template-{size}.pdf"] = paper.template(plan, size)
    return files


def _index(layout: Layout, kerf_mm: float) -> bytes:
    sheet_mm = choose_sheet(layout)
    return markdown_page(
        INDEX_HEADING + plain(layout.name),
        "Made by `sungkaan hardware`. The design has been simulated and not yet built, so cut the "
        "test piece first.",
        f"The board is {layout.width_mm:g} x {layout.height_mm:g} mm, on {sheet_mm[0]:g} x "
        f"{sheet_mm[1]:g} mm "
        f"sheets, for {len(layout.rings)} rings of {layout.ring_mm:g} mm. The cuts already allow for a "
        f"{kerf_mm:g} mm kerf, so turn off the laser's own offset.",
        markdown_table(("Files", "Contents"), _CONTENTS),
        "All drawings are in millimetres. Engrave black (layer ENGRAVE), score blue (SCORE), then "
        "cut red (CUT).",
    )
