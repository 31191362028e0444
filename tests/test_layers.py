"""Each layer of the firmware imports only from those below it, lazily and for the type checker too."""

import ast
from graphlib import TopologicalSorter

from boards import ROOT

PACKAGE = ROOT / "firmware/sungkaan"
FORWARDERS = {"game", "saves", "settings", "rules.complaints", "engine.kernel"}
FORWARDERS |= {f"ui.{name}" for name in ("bring_up", "menu", "menu_map", "play", "table")}
# From the bottom. Those on one line know nothing of each other.
LAYERS = [
    "compat rng board_table",
    "shortcut",
    "rules loader jobs",
    "board",
    "engine drivers panel",
    "model learning",
    "storage ui",
    "screens",
    "usb",
    "app probe",
    "from_source",
]
HEIGHTS = {name: height for height, line in enumerate(LAYERS) for name in line.split()}
MODULES = {
    ".".join(path.relative_to(PACKAGE).with_suffix("").parts).removesuffix(".__init__"): path.read_text(
        "utf-8"
    )
    for path in PACKAGE.rglob("*.py")
    if path.parent != PACKAGE or path.stem != "__init__"
}


def imports(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("sungkaan"):
            module = node.module.removeprefix("sungkaan").lstrip(".")
            for alias in node.names:
                inside = f"{module}.{alias.name}".lstrip(".")
                if inside in MODULES or module in MODULES:
                    yield inside if inside in MODULES else module


IMPORTS = {name: set(imports(source)) for name, source in MODULES.items()}


def test_there_is_no_circle():
    assert len(list(TopologicalSorter(IMPORTS).static_order())) == len(MODULES) > 50


def test_a_layer_imports_only_from_below_and_never_a_forwarder():
    for name in MODULES.keys() - FORWARDERS:
        assert not IMPORTS[name] & FORWARDERS, name
        layer = name.split(".")[0]
        for other in {imported.split(".")[0] for imported in IMPORTS[name]} - {layer}:
            assert HEIGHTS[other] < HEIGHTS[layer], f"{name} imports {other}"


def test_no_screen_knows_of_files_and_only_the_loader_of_the_heap():
    for name, source in MODULES.items():
        if name.startswith("screens"):
            assert not any(other.startswith(("storage", "drivers.files")) for other in IMPORTS[name]), name
        words = {
            getattr(node, "id", None) or getattr(node, "attr", None) for node in ast.walk(ast.parse(source))
        }
        assert name in ("loader", "compat") or not words & {"gc", "heap_lock"}, name
