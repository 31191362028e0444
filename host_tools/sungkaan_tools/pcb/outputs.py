"""All the files of a design."""

import hashlib
import re

from sungkaan_tools.hardware import render
from sungkaan_tools.pcb import board_file, kicad, lists
from sungkaan_tools.pcb.model import Design
from sungkaan_tools.pcb.picture import back
from sungkaan_tools.pcb.schematic import draw_schematic
from sungkaan_tools.pcb.schematic_file import schematic_files, symbol_paths
from sungkaan_tools.pcb.schematic_pdf import schematic_pdf
from sungkaan_tools.pcb.sexpr import LIBRARY
from sungkaan_tools.pcb.summary import order_notes, summary
from sungkaan_tools.support.errors import BadInput

STEM = "board"  # of the KiCad project's files
BOARD, PROJECT = f"{STEM}.kicad_pcb", f"{STEM}.kicad_pro"


def kicad_project(design: Design) -> dict[str, str]:
    """It has its own libraries, and needs none of KiCad's. The board's pours are not filled."""
    top = draw_schematic(design, STEM)
    files = {BOARD: board_file.board_text(design, symbol_paths(top)), PROJECT: board_file.project_text()}
    for footprint in (component.part.footprint for component in design.components.values()):
        name = f"{LIBRARY}.pretty/{footprint.name}.kicad_mod"
        if name not in files:
            files[name] = board_file.footprint_text(footprint)
    for kind, ending in (("fp", "pretty"), ("sym", "kicad_sym")):
        library = f'(name "{LIBRARY}") (type "KiCad") (uri "${{KIPRJMOD}}/{LIBRARY}.{ending}")'
        files[f"{kind}-lib-table"] = f'({kind}_lib_table (lib {library} (options "") (descr "")))\n'
    return files | schematic_files(top)


def documents(design: Design) -> dict[str, bytes]:
    return {
        "README.md": summary(design).encode(),
        "back.svg": render.svg(back(design)),
        "schematic.pdf": schematic_pdf(draw_schematic(design, STEM)),
    }


def order_texts(design: Design, project: dict[str, str], version: str) -> dict[str, bytes]:
    """The notes hold a digest of the board, so that stale Gerber files can be told without KiCad."""
    digest = hashlib.sha256((project[BOARD] + project[PROJECT]).encode()).hexdigest()[:16]
    return {
        "README.txt": order_notes(design, digest, version).encode(),
        "parts.csv": lists.parts_csv(design),
        "placement.csv": lists.placement_csv(design),
    }


def build_files(design: Design) -> dict[str, bytes]:
    """A board that breaks a design rule gets no files."""
    project = kicad_project(design)
    plotted = kicad.plot(STEM, project[BOARD], project[PROJECT])
    if plotted.faults:
        first = re.sub(r" Rule: .*?Severity: \w+| Local override; Severity: \w+", "", plotted.faults[0])
        raise BadInput(
            f"the routes do not fit layout {design.layout.name!r}: KiCad counts {len(plotted.faults)} "
            f"against its design rules, such as {first}"
        )
    order = {"gerbers.zip": render.zipped(plotted.gerbers)} | order_texts(design, project, plotted.version)
    files = documents(design) | {"order.zip": render.zipped(order)}
    files |= {f"kicad/{name}": text.encode() for name, text in project.items()}
    return files | {f"kicad/{BOARD}": plotted.board}
