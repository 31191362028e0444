"""`sungkaan bench kernel`: the engine's speed and size on the chip, beside plain bytecode and plain C."""

import argparse
import json
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from sungkaan_tools.bench import target
from sungkaan_tools.device.build import compile_module
from sungkaan_tools.support.errors import Failure

_HERE = Path(__file__).parent
_GCC = "arm-none-eabi-gcc"
_LEAVES = {3: 230, 5: 8295}  # of sungka-modern on 7 holes, by depth
_DEPTH = 5
_PLAIN_DEPTH = 3  # at depth 5 the emulator would spend half an hour on bytecode
_RULES_LIMIT_BYTES = 12_000
_CORE_LEAVES_PER_S = 400
_SHARES_OF_C = (0.36, 0.5)  # the least, and the aim
_TURN_LIMIT_S = 10

_TURNS = {
    "sungka-modern": "Setup('sungka-modern')",
    "sungka, simultaneous opening": "Setup('sungka', together=True)",
    "kalah": "Setup('kalah')",
    "oware, brisk": "Setup('oware', finish='brisk')",
    "kara, 2 players": "Setup('kara', players=2)",
    "kara-davies, 12 players": "Setup('kara-davies', players=12)",
}

# Each figure is what a step adds to the heap, which starts empty.
_LOAD = """
import gc, json
from time import ticks_diff, ticks_us
def used():
    gc.collect()
    return gc.mem_alloc()
empty = rules = engine = 0
empty = used()
from sungkaan.rules import Setup
setup = Setup()
setup.start()
rules = used()
from sungkaan.engine import Thinker
thinker = Thinker()
thinker.load(setup)
engine = used() - thinker.table_bytes
print(json.dumps([rules - empty, engine - rules, thinker.table_bytes]))
"""

_TIMERS = """
import micropython
from sungkaan.rules.position import PHASE, TOGETHER
from kernel_perft import KernelPerft, core_leaves, plain_leaves
board = bytearray(([7] * 7 + [0]) * 2)

def count(perft, *args):
    gc.collect()
    began = ticks_us()
    leaves = perft(*args)
    print(json.dumps([leaves, ticks_diff(ticks_us(), began)]))

def first_turn(setup):
    position = setup.start()
    thinker.load(setup)
    total = longest = moves = nodes = 0
    micropython.heap_lock()
    try:
        while position.may_choose(0) or position.data[PHASE] == TOGETHER:
            if not position.may_choose(0):  # the other hand of a simultaneous opening
                house = 0
                while not position.is_legal(house, 1):
                    house += 1
                position.play(house, 1)
                continue
            thinker.start(position, 0, 5, 0, moves)
            done = False
            while not done:
                began = ticks_us()
                done = thinker.think()
                took = ticks_diff(ticks_us(), began)
                total += took
                longest = max(longest, took)
            position.play(thinker.move, 0)
            moves += 1
            nodes += thinker.nodes
    finally:
        micropython.heap_unlock()
    print(json.dumps([total, longest, moves, nodes]))
"""

_CALL_C = """
@micropython.asm_thumb
def call(r0, r1, r2, r3):
    add(r3, 1)
    data(2, 0x4798)  # blx r3
"""


def configure(parser: argparse.ArgumentParser) -> None:
    target.add_options(parser)
    parser.add_argument("--quick", action="store_true", help="leave out the timing of whole turns")


def compile_baseline() -> bytes | None:
    """The C perft as Cortex-M0+ code that starts at its first byte, or None without the cross compiler."""
    if not shutil.which(_GCC):
        return None
    flags = ["-O2", "-mcpu=cortex-m0plus", "-mthumb", "-ffreestanding", "-nostdlib", "-Wl,-e,perft,-Ttext=0"]
    with tempfile.TemporaryDirectory() as folder:
        for command in (
            [_GCC, *flags, str(_HERE / "kernel_baseline.c"), "-o", "perft.elf"],
            ["arm-none-eabi-objcopy", "-O", "binary", "perft.elf", "perft.bin"],
        ):
            try:
                subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True)
            except (OSError, subprocess.CalledProcessError) as error:
                reason = getattr(error, "stderr", error)
                raise Failure(f"cannot build the C baseline: {reason}") from None
        return Path(folder, "perft.bin").read_bytes()


def _ask(board: target.Target, source: str) -> Any:
    return json.loads(board.exec(source))


def _leaves_per_second(board: target.Target, name: str, arguments: str, depth: int, least: int = 0) -> float:
    leaves, time_us = _ask(board, f"count({arguments})")
    if leaves != _LEAVES[depth]:
        raise Failure(f"{name} counted {leaves} leaves at depth {depth}, not {_LEAVES[depth]}")
    rate = float(leaves * 1e6 / time_us)
    _row(f"{name}, depth {depth}", f"{rate:,.0f} leaves/s", str(least or ""), rate >= least)
    return rate


def _row(label: str, figure: str, goal: str = "", met: bool = True) -> None:
    verdict = f"target {goal}: {'met' if met else 'MISSED'}" if goal else ""
    print(f"  {label:<38}{figure:<18}  {verdict}".rstrip(), flush=True)


def _heap(board: target.Target) -> None:
    rules, engine, tables = _ask(board, _LOAD)
    print("\nHeap, with Sungka loaded")
    _row("rules", f"{rules:,} bytes", f"{_RULES_LIMIT_BYTES:,}", rules <= _RULES_LIMIT_BYTES)
    _row("engine", f"{engine:,} bytes")
    _row("search tables", f"{tables:,} bytes")


def _perft(board: target.Target, machine_code: bytes | None) -> None:
    print("\nPerft of sungka-modern on 7 holes")
    setup = "Setup('sungka-modern')"
    kernel = _leaves_per_second(board, "kernel", f"KernelPerft({setup}).leaves, {_DEPTH}", _DEPTH)
    core = f"core_leaves, {setup}.start(), {_PLAIN_DEPTH}"
    _leaves_per_second(board, "bytecode rules core", core, _PLAIN_DEPTH, _CORE_LEAVES_PER_S)
    _leaves_per_second(board, "bytecode tight loop", f"plain_leaves, board, 0, {_PLAIN_DEPTH}", _PLAIN_DEPTH)
    if machine_code is None:
        print(f"  plain C is left out: {_GCC} is not installed (Debian's gcc-arm-none-eabi)")
        return
    board.exec(_CALL_C)
    c = _leaves_per_second(board, "plain C", f"call, board, 0, {_DEPTH}, bytearray({machine_code!r})", _DEPTH)
    for label, share in zip(("kernel against C", "the same, against the aim"), _SHARES_OF_C, strict=True):
        _row(label, f"{kernel / c:.3f} times", str(share), kernel >= share * c)


def _turns(board: target.Target) -> None:
    print("\nLevel 5's thinking in its whole first turn, with the heap locked")
    for name, setup in _TURNS.items():
        total_us, longest_us, moves, nodes = _ask(board, f"first_turn({setup})")
        time = f"{total_us / 1e6:.2f} s for {moves:2} moves, longest slice {longest_us / 1e3:.1f} ms"
        _row(name, f"{time}, {nodes:7,} nodes", f"{_TURN_LIMIT_S} s", total_us <= _TURN_LIMIT_S * 1e6)


def run(args: argparse.Namespace) -> None:
    machine_code = compile_baseline()
    perft = compile_module((_HERE / "kernel_perft.py").read_bytes(), "kernel_perft.py")
    with target.open_target(args) as board:
        print(board.description)
        board.put("kernel_perft.mpy", perft)
        _heap(board)
        board.exec(_TIMERS)
        _perft(board, machine_code)
        if not args.quick:
            _turns(board)
