"""Writes the generated files that are kept in git: what it takes to order parts, pictures, and a table."""

from pathlib import Path

from sungkaan_tools.hardware import order_files, render
from sungkaan_tools.hardware.exploded import exploded
from sungkaan_tools.hardware.picture import picture
from sungkaan_tools.hardware.plan import make_plan
from sungkaan_tools.layout import load_layout

HERE = Path(__file__).parent
ORDERS = {"matrix-8x32": "matrix-8x32", "oval": "oval", "round-8": "round-8", "oval-pcb": "oval-pcb/case"}


def committed_files() -> dict[Path, bytes]:
    files = {
        HERE / folder / name: data
        for layout, folder in ORDERS.items()
        for name, data in order_files(load_layout(layout)).items()
    }
    oval, pcb = (make_plan(load_layout(name)) for name in ("oval", "oval-pcb"))
    pictures = {"oval": picture(oval), "oval-exploded": exploded(oval), "oval-pcb-exploded": exploded(pcb)}
    return files | {HERE / "pictures" / f"{name}.svg": render.svg(view) for name, view in pictures.items()}


if __name__ == "__main__":
    for path, contents in committed_files().items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents)
    table = HERE.parent / "firmware/sungkaan/board_table.py"  # for plain mpremote
    table.write_bytes(load_layout("oval").table_source().encode())
