"""`sungkaan bench board`: the firmware's speed and memory, beside its targets."""

import argparse
import ast
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from statistics import mean
from typing import Any

from sungkaan.drivers.files import seal
from sungkaan.game import Game
from sungkaan.rules import Setup
from sungkaan.saves import GAME, SETTINGS
from sungkaan.screens.menu_items import menu_pads
from sungkaan.settings import Settings
from sungkaan_sim.led_chain import LATCH_US, PULSE_LIMITS_NS
from sungkaan_tools.bench.board_games import LONG_RELAY, long_match
from sungkaan_tools.bench.board_pins import PinBench
from sungkaan_tools.bench.target import Target, add_options, open_target
from sungkaan_tools.chip import open_board
from sungkaan_tools.device.build import compile_module
from sungkaan_tools.layout import load_layout
from sungkaan_tools.support.errors import Failure

configure = add_options

_KB = 1000
_LONGEST_TICK_MS = 30
_MATCH_MOVES = 999
_LEAST_FREE = 20 * _KB
_WHOLE_FRAME_MS = 6

# Each name that is sent stays on the heap, so the weighing uses as few as it can and comes before the probe.
_WEIGH = "gc.collect();print(gc.mem_alloc())"
_MAKE_APP = """
import gc,sys,time
from sungkaan.app import App
from sungkaan.board import Board
from sungkaan.board_table import TABLE
app=App(Board(**TABLE),'.',sys.stdin.buffer)
"""
_START = "while app.has_chores():app.tick(time.ticks_ms())"
_ON_BOARD_MODULES = ("board_asker", "board_hand", "board_tour", "board_ticks", "board_probe")


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    most: float | None = None
    least: float | None = None

    def __str__(self) -> str:
        places = 0 if self.unit in ("bytes", "us") else 2 if self.value < 10 else 1
        line = f"{self.name:<44}{self.value:>9,.{places}f} {self.unit:<9}"
        if self.most is not None:
            line += f"at most {self.most:<10,g}{'met' if self.value <= self.most else 'MISSED'}"
        if self.least is not None:
            line += f"at least {self.least:<9,g}{'met' if self.value >= self.least else 'MISSED'}"
        return line.rstrip()


def run(args: argparse.Namespace) -> None:
    with open_target(args) as target:
        print(target.description, "By the board's own clock and heap:", sep="\n\n", flush=True)
        for figure in chain(_new_heap(target), _resuming(target), _used_heap(target)):
            print(figure, flush=True)
    if not target.emulated:
        print("\nStart-up time and touch latency are measured at the pins, so they need --emulate.")
        return
    print("\nAt the emulated pins:", flush=True)
    for line in _at_the_pins():
        print(line, flush=True)


def _value(target: Target, expression: str) -> Any:
    return ast.literal_eval(target.exec(f"print({expression})"))


def _new_heap(target: Target) -> Iterator[Figure]:
    def live_bytes_after(source: str) -> int:
        target.exec(source)
        return int(target.exec(_WEIGH))

    empty = live_bytes_after("import gc")
    rules = live_bytes_after("from sungkaan.rules import Setup;Setup().start()") - empty
    yield Figure("Heap, rules with Sungka loaded", rules, "bytes", most=12 * _KB)
    whole = live_bytes_after(_MAKE_APP + _START) - empty
    tables = _value(target, "len(app.tables.table)+4*len(app.tables.state)+4*len(app.tables.stack)")
    yield Figure("Heap, firmware in play, less search tables", whole - tables, "bytes")
    yield Figure("Heap, search tables", tables, "bytes")
    yield Figure("Heap, free in play", _value(target, "gc.mem_free()"), "bytes")
    target.exec("app.close()")


def _start_on(target: Target, game: Game) -> int:
    """Gives the heap that the benchmark's own code takes."""
    settings = Settings()
    settings.preview, settings.played = "path", True
    target.restart()
    target.put(GAME, seal(game.to_bytes()))
    target.put(SETTINGS, seal(settings.to_bytes()))
    target.exec(_MAKE_APP + "import sungkaan.ui.screen")
    before = int(target.exec(_WEIGH))
    target.exec("from board_ticks import TickWatch")
    pads = {item: pad for pad, item in menu_pads(load_layout("oval").board()).items()}
    target.exec(f"watch=TickWatch(app,{pads})")
    return int(target.exec(_WEIGH)) - before


def _longest(target: Target, name: str, call: str) -> Figure:
    took_ms = _value(target, f"watch.{call}") / 1000
    return Figure(f"Longest tick, {name}", took_ms, "ms", most=_LONGEST_TICK_MS)


def _whole_frame(target: Target, when: str) -> Iterator[Figure]:
    mean_us, most_us = _value(target, "watch.frame_us()")
    yield Figure(f"Whole frame {when}, mean", mean_us / 1000, "ms", most=_WHOLE_FRAME_MS)
    yield Figure(f"Whole frame {when}, longest", most_us / 1000, "ms")


def _resuming(target: Target) -> Iterator[Figure]:
    for name in _ON_BOARD_MODULES:
        source = Path(__file__).with_name(f"{name}.py").read_bytes()
        target.put(f"{name}.mpy", compile_module(source, name))
    _start_on(target, long_match(_MATCH_MOVES))
    yield _longest(target, f"resuming {_MATCH_MOVES} moves", "resume()")
    yield _longest(target, "the first undo after that", "undo()")
    target.exec("app.close()")


def _used_heap(target: Target) -> Iterator[Figure]:
    def value(expression: str) -> Any:
        return _value(target, expression)

    own_bytes = _start_on(target, Game(Setup()))
    target.exec("watch.resume();watch.longest_load_us=0")
    yield from _whole_frame(target, "before the tour")
    # A Pico W lacks room for both the code that answers and the benchmark's, which then stands in for it.
    is_asked = not target.is_pico_w
    yield _longest(target, "the tour" if is_asked else "the tour, unasked", f"tour({is_asked})")
    yield _longest(target, "collecting garbage", "longest_collection_us")
    yield _longest(target, "loading a module", "longest_load_us")
    yield Figure("Heap, this benchmark's own code", own_bytes, "bytes")
    least_free = value("watch.least_free[0]")
    yield Figure("Heap, least free in the tour, with that", least_free, "bytes", least=_LEAST_FREE)
    yield from _whole_frame(target, "after the tour")
    setup, house = LONG_RELAY
    target.exec(f"watch.start({setup.arguments()})")
    yield _longest(target, "skipping 409 drops", f"sow_and_skip({house})")
    yield _longest(target, "replaying them", "menu('replay')")
    yield _longest(target, "undoing them", "undo()")

    target.exec("watch.start({});watch.asker=None;from board_probe import Probe;probe=Probe(watch.hand)")
    frame = value("probe.full_frame()")
    leds = value("len(app.canvas.pixels)")
    if frame["changed"] != leds:
        raise Failure(f"the test frame changed only {frame['changed']} of {leds} LEDs")
    for activity, least in (("animation", 60), ("thinking", 30)):
        seen = value(f"probe.{activity}()")
        name = activity.capitalize()
        yield Figure(
            f"{name}, frame rate", 1e6 * seen["frames"] / max(1, seen["us"]), "frames/s", least=least
        )
        yield Figure(f"{name}, longest turn of the loop", seen["longest_tick_us"] / 1000, "ms")
        yield Figure(f"{name}, allocated", seen["allocated"], "bytes", most=0)
    baseline_us = value("probe.neopixel_us()")
    work = "draw, limit and start" if frame["limited"] else "draw and start"
    yield Figure(f"All {leds} LEDs, {work}", frame["us"] / 1000, "ms")
    yield Figure(f"All {leds} LEDs, built-in neopixel", baseline_us / 1000, "ms")
    yield Figure("Our share of neopixel's time", 100 * frame["us"] / baseline_us, "%", most=10)


def _at_the_pins() -> Iterator[Figure | str]:
    settings = Settings()
    settings.hint_level, settings.played = 5, True
    saves = {GAME: seal(Game(Setup()).to_bytes()), SETTINGS: seal(settings.to_bytes())}
    with open_board(load_layout("oval"), saves) as rig:
        bench = PinBench(rig)
        yield Figure("Power-on to the first frame", rig.leds.frames[0].end_ms, "ms")
        yield Figure("Power-on to the first touch answered", bench.start_up_ms(), "ms", most=1500)
        bench.use_the_heap()
        for name, thinking, most_ms, least in (("Waiting", False, 35, 60), ("Thinking", True, 50, 30)):
            seen = bench.response(thinking)
            yield Figure(f"{name}, status bit to LEDs, worst", max(seen.latencies_ms), "ms", most=most_ms)
            yield Figure(f"{name}, status bit to LEDs, mean", mean(seen.latencies_ms), "ms")
            yield Figure(f"{name}, frame rate", seen.frames_per_s, "frames/s", least=least)
            yield Figure(f"{name}, longest gap between frames", seen.longest_gap_ms, "ms")
        yield Figure("A move and its save, longest gap", bench.save_gap_ms(), "ms")
        yield Figure("Latch gap, shortest", bench.shortest_latch_gap_us(), "us", least=LATCH_US)
        names = ("0 bit, high", "0 bit, low", "1 bit, high", "1 bit, low")
        for name, widths, (low, high) in zip(names, bench.pulse_widths_ns(), PULSE_LIMITS_NS, strict=True):
            yield f"{name:<44}{f'{min(widths)}-{max(widths)}':>9} {'ns':<9}data sheets: {low}-{high}"
