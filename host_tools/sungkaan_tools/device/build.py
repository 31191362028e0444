"""Compiles the firmware into the files that go on a Pico."""

import re
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import mpy_cross

from sungkaan_tools.support.errors import BadInput, Failure
from sungkaan_tools.support.resources import FIRMWARE_PACKAGE, MAIN_PY

PACKAGE = "lib/sungkaan"
BOARD_TABLE = f"{PACKAGE}/board_table.mpy"
EARLIER_MAIN = b"from sungkaan.app import main\n\nmain()\n"  # it is ours, and needs no backup

# As MicroPython names the one board that is short of memory. Line numbers would take 6 kB of it.
PICO_W = "Pico W with RP2040"

# What editors, Python and file managers leave in a checkout.
_LITTER = re.compile(r"[.#].*|__pycache__|Thumbs\.db|desktop\.ini|.*(~|\.(pyc|mpy|orig|rej|bak))")


@cache
def compile_module(source: bytes, name: str, machine: str = "armv6m", numbers_lines: bool = True) -> bytes:
    """The source as an .mpy file. A Pico 2 runs armv6m code too, so one build serves every board."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "module.py").write_bytes(source)
        options = (f"-march={machine}", "-O0" if numbers_lines else "-O3", "-s", name)
        compiler = mpy_cross.run(*options, "module.py", cwd=folder, stderr=subprocess.PIPE, text=True)
        complaint = compiler.communicate()[1]
        if compiler.returncode:
            line_and_cause = complaint.split('", ', 1)[-1]
            raise Failure(f"cannot compile {name}, {' '.join(line_and_cause.split())}")
        return Path(folder, "module.mpy").read_bytes()


def compile_modules(
    sources: dict[str, bytes], machine: str = "armv6m", numbers_lines: bool = True
) -> dict[str, bytes]:
    """Each is named by its path with no suffix, such as sungkaan/ui/play."""

    def compile_one(path: str) -> bytes:
        # Tracebacks name the module and not its file, since the board holds that string anyway.
        name = path.removesuffix("/__init__").replace("/", ".")
        return compile_module(sources[path], name, machine, numbers_lines)

    with ThreadPoolExecutor() as pool:
        return dict(zip(sources, pool.map(compile_one, sources), strict=True))


def build(table_source: str, for_pico_w: bool = False) -> dict[str, bytes]:
    """Every file for a board with this table, by its path from the board's root."""
    sources, data = {}, {}
    for path in sorted(FIRMWARE_PACKAGE.rglob("*")):
        inside = path.relative_to(FIRMWARE_PACKAGE)
        if not path.is_file() or any(_LITTER.fullmatch(part) for part in inside.parts):
            continue
        if path.suffix == ".py":
            sources[f"sungkaan/{inside.with_suffix('').as_posix()}"] = path.read_bytes()
        else:
            data[f"{PACKAGE}/{inside.as_posix()}"] = path.read_bytes()
    sources["sungkaan/board_table"] = table_source.encode()
    compiled = compile_modules(sources, numbers_lines=not for_pico_w)
    modules = {f"lib/{path}.mpy": code for path, code in compiled.items()}
    return {**modules, **data, "main.py": MAIN_PY.read_bytes()}


def write_tree(files: dict[str, bytes], folder: Path) -> None:
    """Lay the files out as on the board, in place of any earlier build."""
    main_py = folder / "main.py"
    try:
        if main_py.exists() and main_py.read_bytes() not in (files["main.py"], EARLIER_MAIN):
            raise BadInput(f"{main_py} is another program; choose another folder")
        for stale in list((folder / PACKAGE).rglob("*.mpy")):
            stale.unlink()
        for path, data in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(data)
    except OSError as error:
        raise BadInput(f"cannot write to {folder}: {error.strerror}") from None
