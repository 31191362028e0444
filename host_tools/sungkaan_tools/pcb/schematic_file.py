"""Writes the schematic in KiCad 6's formats."""

from collections.abc import Iterator

from sungkaan_tools.hardware.drawing import Point
from sungkaan_tools.hardware.netlist import GROUND
from sungkaan_tools.hardware.sheet import Label, Placed
from sungkaan_tools.hardware.symbols import DOWN, GROUND_LINES, LEFT, RIGHT, UP, Pin, Symbol
from sungkaan_tools.pcb.pages import BLOCK_SIZE, PORTS, STEP_MM, Block, Page
from sungkaan_tools.pcb.sexpr import LIBRARY, identity, pair, quoted

_ANGLES = {RIGHT: 0, UP: 90, LEFT: 180, DOWN: 270}
_FONT = "(font (size 1.27 1.27))"
_STROKE = "(stroke (width 0) (type default) (color 0 0 0 0))"
_GROUND = Symbol(GROUND, GROUND_LINES, (Pin("1", GROUND, (0, 0), UP, hidden=True),))
# For KiCad's electrical check. Other pins are passive.
_PIN_KINDS = {
    GROUND: {GROUND: "power_in"},
    "TPS22810": {"GND": "power_in", "EN": "input", "VOUT": "power_out"},
    "SN74LV1T34": {"A": "input", "Y": "output", "VCC": "power_in", "GND": "power_in"},
    "SK6812MINI-E": {"DIN": "input", "DOUT": "output", "VDD": "power_in", "GND": "power_in"},
    "MPR121": {"VSS": "power_in", "SCL": "input", "SDA": "bidirectional"},  # VDD comes through a resistor
    "Pico_21-40": {"36": "power_out", "38": "power_out", "40": "power_out"},
}
_PORT_KINDS = {"DIN": "input", "DOUT": "output", "PAD": "passive"}


def schematic_files(top: Page) -> dict[str, str]:
    files = {f"{sheet.name}.kicad_sch": _sheet_text(sheet, sheet is top) for sheet in top.pages()}
    symbols = {symbol.name: symbol for sheet in top.pages() for symbol in _symbols(sheet)}
    lines = (line for symbol in symbols.values() for line in _definition(symbol, symbol.name))
    head = "(kicad_symbol_lib (version 20211014) (generator sungkaan)"
    return files | {f"{LIBRARY}.kicad_sym": "\n".join([head, *lines, ")", ""])}


def symbol_paths(top: Page) -> dict[str, str]:
    """For each reference, the name by which KiCad finds its symbol from the board."""
    return {
        renamed.get(reference, reference): f"{path}/{identity(reference)}"
        for path, sheet, renamed in _uses(top)
        for reference in sheet.placed
    }


def _uses(
    sheet: Page, path: str = "", renamed: dict[str, str] | None = None
) -> Iterator[tuple[str, Page, dict[str, str]]]:
    yield path, sheet, renamed or {}
    for block in sheet.blocks:
        yield from _uses(block.sheet, f"{path}/{_block_identity(sheet, block)}", block.renamed)


def _block_identity(sheet: Page, block: Block) -> str:
    return identity(f"{sheet.name}/{block.name}")


def _ground_identity(sheet: Page, label: Label) -> str:
    return identity(f"{sheet.name}/{pair(label.at)}")


def _mm(point: Point) -> str:
    return pair((point[0] * STEP_MM, point[1] * STEP_MM))


def _symbols(sheet: Page) -> list[Symbol]:
    return [_GROUND, *dict.fromkeys(placed.symbol for placed in sheet.placed.values())]


def _sheet_text(sheet: Page, is_top: bool) -> str:
    title = quoted(f"Sungkaan {sheet.design.layout.name}: {sheet.title}")
    lines = [
        f"(kicad_sch (version 20211123) (generator sungkaan) (uuid {identity('file ' + sheet.name)})",
        f'(paper "A4") (title_block (title {title}) (rev "unbuilt"))',
        "(lib_symbols",
        *(line for symbol in _symbols(sheet) for line in _definition(symbol, f"{LIBRARY}:{symbol.name}")),
        ")",
        *(f"({item} (uuid {identity(sheet.name + item)}))" for item in _items(sheet)),
    ]
    for placed in sheet.placed.values():
        lines += _placed(placed)
    for label in (label for label in sheet.labels if label.is_ground):
        lines += [
            f'(symbol (lib_id "{LIBRARY}:{GROUND}") (at {_mm(label.at)} 0) (unit 1) (in_bom no)',
            f"  (on_board yes) (uuid {_ground_identity(sheet, label)})",
            _property(0, "Reference", "#PWR", label.at, hide=True),
            _property(1, "Value", GROUND, label.at, hide=True) + ")",
        ]
    for block in sheet.blocks:
        lines += _block(sheet, block)
    if is_top:
        lines += _instances(sheet)
    return "\n".join([*lines, ")", ""])


def _items(sheet: Page) -> Iterator[str]:
    yield from (f"wire (pts (xy {_mm(a)}) (xy {_mm(b)})) {_STROKE}" for a, b in sheet.wires)
    yield from (f"junction (at {_mm(at)}) (diameter 0) (color 0 0 0 0)" for at in sheet.junctions())
    yield from (f"no_connect (at {_mm(at)})" for at in sheet.unused)
    yield from (
        f"text {quoted(words)} (at {_mm(at)} 0) (effects {_FONT} (justify left))" for words, at in sheet.notes
    )
    for label in (label for label in sheet.labels if not label.is_ground):
        kind, shape = ("hierarchical", _PORT_KINDS[label.net]) if label.is_port else ("global", "passive")
        place = f"(at {_mm(label.at)} {_ANGLES[label.way]})"
        side = "left" if label.way in (RIGHT, UP) else "right"
        yield f"{kind}_label {quoted(label.net)} (shape {shape}) {place} (effects {_FONT} (justify {side}))"


def _property(index: int, key: str, value: str, at: Point, angle: int = 0, hide: bool = False) -> str:
    effects = f"(effects {_FONT}{' hide' * hide})"
    return f'  (property "{key}" {quoted(value)} (id {index}) (at {_mm(at)} {angle}) {effects})'


def _definition(symbol: Symbol, name: str) -> list[str]:
    """A library's y runs upwards."""
    is_ground = symbol is _GROUND
    style = "(pin_names (offset 0.5))" if symbol.names_pins else "(pin_numbers hide) (pin_names hide)"
    lines = [
        f'(symbol "{name}"{" (power)" * is_ground} {style} (in_bom yes) (on_board yes)',
        _property(0, "Reference", "#PWR" if is_ground else "U", (0, 2)),
        _property(1, "Value", symbol.name, (0, 1)),
        f'  (symbol "{symbol.name}_1_1"',
    ]
    for line in symbol.lines:
        points = " ".join(f"(xy {_mm((x, -y))})" for x, y in line)
        lines.append(f"    (polyline (pts {points}) {_STROKE} (fill (type none)))")
    for pin in symbol.pins:
        place = f"(at {_mm((pin.at[0], -pin.at[1]))} {(_ANGLES[pin.way] + 180) % 360})"
        kind = _PIN_KINDS.get(symbol.name, {}).get(pin.number if "Pico" in name else pin.name, "passive")
        length = f"(length {0 if is_ground else STEP_MM}){' hide' * pin.hidden}"
        names = f'(name "{pin.name}" (effects {_FONT})) (number "{pin.number}" (effects {_FONT}))'
        lines.append(f"    (pin {kind} line {place} {length} {names})")
    return [*lines, "))"]


def _placed(placed: Placed) -> list[str]:
    part, reference = placed.component.part, placed.component.reference
    level = placed.turn % 180  # a caption turns with its symbol unless it is turned back
    return [
        f'(symbol (lib_id "{LIBRARY}:{placed.symbol.name}") (at {_mm(placed.at)} {placed.turn}) (unit 1)',
        f"  (in_bom {'yes' if part.listing.number else 'no'}) (on_board yes) (uuid {identity(reference)})",
        _property(0, "Reference", reference, placed.captions()[0], level),
        _property(1, "Value", part.name, placed.captions()[1], level),
        _property(2, "Footprint", f"{LIBRARY}:{part.footprint.name}", placed.at, hide=True),
        _property(4, "MPN", part.listing.number, placed.at, hide=True),
        ")",
    ]


def _block(sheet: Page, block: Block) -> list[str]:
    x, y = block.at[0] + BLOCK_SIZE[0] / 2, block.at[1]
    lines = [
        f"(sheet (at {_mm(block.at)}) (size {_mm(BLOCK_SIZE)}) (uuid {_block_identity(sheet, block)})",
        _property(0, "Sheet name", block.name, (x, y - 0.6)),
        _property(1, "Sheet file", f"{block.sheet.name}.kicad_sch", (x, y + BLOCK_SIZE[1] + 0.6)),
    ]
    for name, at in block.ports().items():
        place = f"(at {_mm(at)} {_ANGLES[PORTS[name][1]]})"
        effects = f"(effects {_FONT} (justify {'right' if PORTS[name][1] == RIGHT else 'left'}))"
        lines.append(
            f'  (pin "{name}" {_PORT_KINDS[name]} {place} {effects} (uuid {identity(block.name + name)}))'
        )
    return [*lines, ")"]


def _instances(top: Page) -> list[str]:
    """A sheet that is used many times has its references here, in the top sheet."""
    uses = list(_uses(top))
    lines = ["(sheet_instances"]
    lines += (f'  (path "{path or "/"}" (page "{page}"))' for page, (path, _, _) in enumerate(uses, 1))
    lines.append(") (symbol_instances")
    for reference, path in symbol_paths(top).items():
        part = top.design.components[reference].part
        what = f'(value {quoted(part.name)}) (footprint "{LIBRARY}:{part.footprint.name}")'
        lines.append(f'  (path "{path}" (reference "{reference}") (unit 1) {what})')
    grounds = (
        f"{path}/{_ground_identity(sheet, label)}"
        for path, sheet, _ in uses
        for label in sheet.labels
        if label.is_ground
    )
    for count, path in enumerate(grounds, 1):
        lines.append(
            f'  (path "{path}" (reference "#PWR{count:04}") (unit 1) (value "{GROUND}") (footprint ""))'
        )
    return [*lines, ")"]
