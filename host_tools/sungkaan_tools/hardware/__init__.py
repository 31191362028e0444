"""Makes all that a builder needs, from a layout alone."""

from sungkaan_tools.hardware import connections, paper, parts, render, starter
from sungkaan_tools.hardware.breadboard import Breadboard
from sungkaan_tools.hardware.breadboard_picture import breadboard_picture
from sungkaan_tools.hardware.circuit import make_circuit
from sungkaan_tools.hardware.exploded import exploded
from sungkaan_tools.hardware.layers import GAUGE_MM, Cutter, choose_sheet
from sungkaan_tools.hardware.lettering import missing_letters
from sungkaan_tools.hardware.marks import disc_count
from sungkaan_tools.hardware.overlay import overlay_pdf
from sungkaan_tools.hardware.picture import picture
from sungkaan_tools.hardware.plan import make_plan
from sungkaan_tools.hardware.schematic import schematic
from sungkaan_tools.hardware.tables import markdown_page, markdown_table, plain
from sungkaan_tools.hardware.underside import underside
from sungkaan_tools.layout import Layout
from sungkaan_tools.layout.model import KERF_MM

__all__ = ["INDEX_HEADING", "KERF_MM", "build_files", "order_files", "remarks"]

INDEX_HEADING = "# Build files: "

_FACES = {
    "cover": "Its engraved face goes up",
    "baffle": "Its small windows lie under menu, undo and hint",
    "carrier": "Drawn from below: its engraved face goes down",
    "shelf": "Drawn from below: its engraved face goes down",
    "base": "Its engraved face goes up",
    "wall": "Strips and posts. 2.5 means course 2, screw 5",
}
_PARTS = ("parts.md, parts.csv", "What to order, and the hours of work")
_WIRING_FILES = (
    ("wiring.md, pad-channels.csv", "Every connection, and each pad's channel"),
    ("wiring.svg, underside.svg", "The circuit, and where its wires run"),
)
_CARDBOARD_FILES = (
    ("wiring.md, wiring.svg", "Every lead, as a list and as a picture"),
    ("overlay-a4.pdf, overlay-letter.pdf", "The top sheet and the under-sheet, to print at 100%"),
)
_TEMPLATES = ("template-a4.pdf, template-letter.pdf", "The board at full size, for building with a drill")


def build_files(layout: Layout, kerf_mm: float | None = None) -> dict[str, bytes]:
    """Each file's name and contents. `kerf_mm` stands in for the layout's own."""
    if layout.panel:
        return _cardboard_files(layout)
    plan = make_plan(layout)
    cutter = Cutter(plan, layout.kerf_mm if kerf_mm is None else kerf_mm)
    files = {
        "README.md": _index(layout, cutter),
        "parts.md": parts.parts_page(plan, cutter.sheets),
        "parts.csv": parts.parts_csv(plan, cutter.sheets),
        "picture.svg": render.svg(picture(plan)),
        "exploded.svg": render.svg(exploded(plan)),
    }
    if plan.build.is_wired:
        files |= {
            "wiring.md": connections.wiring_page(plan),
            "pad-channels.csv": connections.pad_csv(plan),
            "wiring.svg": render.svg(schematic(plan)),
            "underside.svg": render.svg(underside(plan)),
        }
    for name, drawing in cutter.drawings().items():
        files |= {f"{name}.svg": render.svg(drawing), f"{name}.dxf": render.dxf(drawing)}
    return files | {f"template-{size}.pdf": paper.template(plan, size) for size in paper.PAPERS_MM}


def order_files(layout: Layout) -> dict[str, bytes]:
    """For a builder with no Python: the parts list and an archive to have cut, or all for a panel."""
    if layout.panel:
        return _cardboard_files(layout)
    cutter = Cutter(make_plan(layout), layout.kerf_mm)
    cut_files = {"README.md": markdown_page(f"# Cut files: {plain(layout.name)}", *_cutting(cutter))}
    cut_files |= {f"{name}.dxf": render.dxf(drawing) for name, drawing in cutter.drawings().items()}
    listed = parts.parts_page(cutter.plan, cutter.sheets)
    return {"parts.md": listed, "cut-files.zip": render.zipped(cut_files)}


def remarks(layout: Layout) -> list[str]:
    """What the builder would not expect to find in the files."""
    names = [layout.name, *(p.name for p in layout.pads if not p.has_ring), *(s.name for s in layout.sensors)]
    live = "" if layout.panel else "live text in the cut files, which needs a font at the laser, and "
    found = [
        f"The font has no {' '.join(letters)}, so {name!r} is {live}a blank line to write on in the PDFs."
        for name in dict.fromkeys(names)
        if (letters := missing_letters(name))
    ]
    if not layout.panel and any(ring.lists_its_leds for ring in layout.rings):
        found.append("A pit that lists its own LEDs is drawn as a ring, and chained by its first LED.")
    return found


def _cardboard_files(layout: Layout) -> dict[str, bytes]:
    board = Breadboard(make_circuit(layout))
    estimate = starter.estimated(board)
    return {
        "README.md": markdown_page(
            *_opening(layout, "a panel on cardboard", "starter.md"),
            *map(plain, remarks(layout)),
            markdown_table(("Files", "Contents"), [_PARTS, *_CARDBOARD_FILES]),
        ),
        "parts.md": estimate.page(),
        "parts.csv": estimate.csv(),
        "wiring.md": starter.wiring_page(board),
        "wiring.svg": render.svg(breadboard_picture(board)),
        **{f"overlay-{size}.pdf": overlay_pdf(layout, size) for size in paper.PAPERS_MM},
    }


def _opening(layout: Layout, title: str, guide: str) -> tuple[str, str]:
    return (
        INDEX_HEADING + plain(layout.name),
        f"Made by `sungkaan hardware`. This board is {title}: its guide is `hardware/{guide}` in Sungkaan's "
        "repository. The design has been simulated and not yet built.",
    )


def _index(asked_for: Layout, cutter: Cutter) -> bytes:
    layout, build = cutter.plan.layout, cutter.plan.build
    besides = " without the carved board" if layout.build == "wooden" else ""
    size = (
        f"The case is {layout.width_mm:g} x {layout.height_mm:g} mm and {build.height_mm} mm high"
        f"{besides}, for {len(layout.rings)} rings of {layout.ring_mm:g} mm."
    )
    if growth_mm := (layout.width_mm - asked_for.width_mm) / 2:
        size += f" That is {growth_mm:g} mm larger all round than the layout, to fit the wall in."
    return markdown_page(
        *_opening(layout, build.title, build.guide),
        "Cut the test piece first.",
        "![The finished board](picture.svg)",
        size,
        *map(plain, remarks(layout)),
        markdown_table(("Files", "Contents"), [_PARTS, *_WIRING_FILES * build.is_wired, _TEMPLATES]),
        "## Cut files, as SVG and DXF",
        *_cutting(cutter),
        "![The case, taken apart](exploded.svg)",
    )


def _cutting(cutter: Cutter) -> list[str]:
    width_mm, height_mm = choose_sheet(cutter.plan.layout)
    return [
        f"They are in millimetres, for {width_mm:g} x {height_mm:g} mm sheets. Engrave black (layer "
        "ENGRAVE), score blue (SCORE), then cut red (CUT). The cuts already allow for a "
        f"{cutter.kerf_mm:g} mm kerf, so turn off the laser's own offset.",
        markdown_table(("Files", "Material", "Notes"), _cut_rows(cutter)),
    ]


def _cut_rows(cutter: Cutter) -> list[tuple[str, str, str]]:
    rows = []
    for layer, stock in {sheet.layer: sheet.stock for sheet in cutter.sheets}.items():
        names = ", ".join(sheet.name for sheet in cutter.sheets if sheet.layer == layer)
        pieces = len(cutter.pieces.get(layer, ()))
        rows.append((names, str(stock), _FACES[layer] + (f". In {pieces} pieces" if pieces > 1 else "")))
    gauge = f"One pit. Its square drops out at {GAUGE_MM} mm less the kerf"
    rows.append(("test-piece", "Each tile as the layer that it names", gauge))
    if cutter.plan.build.is_wired and disc_count(cutter.plan.layout):
        rows.append(("pads", "Copper tape", "For scissors or a craft cutter. Not for a laser"))
    return rows
