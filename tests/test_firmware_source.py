"""Rules for all of the firmware, each of which keeps out a known way to hang a Pico."""

import ast

import pytest

from boards import ROOT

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
    wired_up = {"stdout"} if path.name == "app.py" else set()  # for the serial driver, which never blocks
    assert not (HAZARDS - wired_up) & names.union(*imported)
    assert {parts[0] for parts in imported} <= STOCK | FOR_THE_CHECKER | {"sungkaan"}
    allowed = {"rules": {"rules", "compat"}, "engine": {"engine", "rules", "compat", "rng"}}.get(
        path.parent.name
    )
    if allowed:
        assert {parts[1] for parts in imported if parts[0] == "sungkaan"} <= allowed
