"""Compiles the firmware into the files that go on a Pico."""

import subprocess
import tempfile
from pathlib import Path

import mpy_cross

from sungkaan_tools.errors import Failure
from sungkaan_tools.resources import FIRMWARE_PACKAGE, MAIN_PY

PACKAGE = "lib/sungkaan"
BOARD_TABLE = f"{PACKAGE}/board_table.mpy"


def compile_module(source: bytes, name: str) -> bytes:
    """The source as an .mpy file. A Pico 2 runs armv6m code too, so one build serves every board."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "module.py").write_bytes(source)
        compiler = mpy_cross.run(
            "-march=armv6m", "-s", name, "module.py", cwd=folder, stderr=subprocess.PIPE, text=True
        )
        complaint = compiler.communicate()[1]
        if compiler.returncode:
            raise Failure(f"cannot compile {name}: {' '.join(complaint.split())}")
        return Path(folder, "module.mpy").read_bytes()


def build(table_source: str) -> dict[str, bytes]:
    """Every file for a board with this table, by its path from the board's root."""
    sources = {
        path.relative_to(FIRMWARE_PACKAGE).as_posix(): path.read_bytes()
        for path in sorted(FIRMWARE_PACKAGE.rglob("[!.]*.py"))
    }
    sources["board_table.py"] = table_source.encode()
    files = {
        f"{PACKAGE}/{name.removesuffix('.py')}.mpy": compile_module(source, name)
        for name, source in sources.items()
    }
    return {**files, "main.py": MAIN_PY.read_bytes()}
