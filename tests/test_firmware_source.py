"""Rules for all of the firmware, each of which keeps out a known way to hang a Pico."""

import ast
from types import SimpleNamespace

import pytest

from boards import ROOT
from sungkaan.engine.tables import Tables
from sungkaan_sim.standins import import_firmware
from sungkaan_tools.layout import load_layout

SOURCES = sorted((ROOT / "firmware").rglob("*.py"))
HAZARDS = {"_thread", "WDT", "lightsleep", "deepsleep", "print", "input", "stdout"}
STOCK = {
    "array",
    "binascii",
    "gc",
    "io",
    "json",
    "machine",
    "micropython",
    "os",
    "rp2",
    "select",
    "struct",
    "sys",
    "time",
    "vfs",
}
FOR_THE_CHECKER = {"typing", "collections"}


def imports(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("path", SOURCES, ids=lambda path: str(path.relative_to(ROOT)))
def test_only_stock_modules_and_no_thread_watchdog_sleep_mode_or_printing(path):
    tree = ast.parse(path.read_text(encoding="utf-8"))
    imported = [name.split(".") for name in imports(tree)]
    names = {getattr(node, "id", None) or getattr(node, "attr", None) for node in ast.walk(tree)}
    # The serial driver never blocks, and a board that cannot start has no frame to hold up.
    wired_up = {"app.py": {"stdout"}, "from_source.py": {"print"}}.get(path.name, set())
    assert not (HAZARDS - wired_up) & names.union(*imported)
    assert {parts[0] for parts in imported} <= STOCK | FOR_THE_CHECKER | {"sungkaan"}
    allowed = {"rules": {"rules", "compat"}, "engine": {"engine", "rules", "compat", "rng"}}.get(
        path.parent.name
    )
    if allowed:
        assert {parts[1] for parts in imported if parts[0] == "sungkaan"} <= allowed


def test_the_table_that_plain_mpremote_copies_is_ovals():
    assert (ROOT / "firmware/sungkaan/board_table.py").read_text() == load_layout("oval").table_source()


@pytest.mark.parametrize(
    ("version", "is_short", "cause"),
    [((1, 27, 0), False, "older than 1.28"), ((1, 28, 0), True, "too little memory")],
)
def test_a_board_that_cannot_compile_the_source_says_so_in_one_line(
    version, is_short, cause, monkeypatch, capsys
):
    from_source = import_firmware("sungkaan.from_source")
    monkeypatch.setattr(from_source, "sys", SimpleNamespace(implementation=SimpleNamespace(version=version)))
    monkeypatch.setattr(from_source, "is_short_of_memory", lambda: is_short)
    from_source.main()
    (line,) = capsys.readouterr().out.splitlines()
    assert cause in line and "'sungkaan flash'" in line


def test_a_board_that_compiles_the_source_keeps_the_room_of_the_large_tables(monkeypatch):
    from_source, app = import_firmware("sungkaan.from_source"), import_firmware("sungkaan.app")
    new_enough = SimpleNamespace(implementation=SimpleNamespace(version=(1, 28, 0)))
    monkeypatch.setattr(from_source, "sys", new_enough)
    monkeypatch.setattr(from_source, "is_short_of_memory", lambda: False)
    monkeypatch.setattr(app, "_tables", None)
    monkeypatch.setattr(app, "boot", lambda *_: None)
    from_source.main()
    assert len(app._tables.table) == len(Tables(is_small=True).table) < len(Tables().table)
