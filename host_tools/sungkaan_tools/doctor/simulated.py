"""A simulated board with a chosen fault, behind the same REPL as a real one."""

import builtins
import sys
import traceback
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from sungkaan_sim.mpr121 import BARE_PIN_FF
from sungkaan_sim.player import CALIBRATION_MS
from sungkaan_sim.rig import Rig
from sungkaan_sim.standins import import_firmware
from sungkaan_tools.device.link import BoardError
from sungkaan_tools.layout import Layout

FAULTS = (
    "none",
    "missing-sensor",
    "wrong-address",
    "broken-wire",
    "noisy-pad",
    "stuck-pad",
    "old-micropython",
)
_FAULTY_PAD = 2


class SimulatedRepl:
    def __init__(self, layout: Layout, fault: str, folder: str) -> None:
        self.rig = rig = Rig(layout.table(), folder)
        rig.run(CALIBRATION_MS)
        _inflict(rig, fault)
        rig.run(CALIBRATION_MS)
        rig.interrupt()
        version = (1, 22, 2) if fault == "old-micropython" else (1, 28, 0)
        self._modules = {
            "sys": SimpleNamespace(
                implementation=SimpleNamespace(version=version, _machine="the simulator"),
                platform=sys.platform,
            ),
            # CPython's heap says nothing about a Pico's.
            "gc": SimpleNamespace(collect=lambda: None, mem_free=lambda: None),
            "sungkaan.board_table": SimpleNamespace(TABLE=layout.table()),
            "sungkaan.probe": import_firmware("sungkaan.probe"),
        }
        self._names: dict[str, Any] = {"__builtins__": vars(builtins) | {"__import__": self._import}}

    def exec(self, source: str) -> str:
        self._run(exec, source)
        return ""

    def eval(self, expression: str) -> Any:
        return self._run(eval, expression)

    def _run(self, how: Callable[[str, dict[str, Any]], Any], source: str) -> Any:
        try:
            return how(source, self._names)
        except Exception:
            raise BoardError(traceback.format_exc()) from None

    def _import(self, name: str, *rest: Any) -> Any:
        return self._modules.get(name) or __import__(name, *rest)


def _inflict(rig: Rig, fault: str) -> None:
    sensor, channel = rig.pads.locate(_FAULTY_PAD)
    number, address = rig.board.sensors[-1]
    devices = rig.buses[number].devices
    if fault == "missing-sensor":
        del devices[address]
    elif fault == "wrong-address":
        devices[next(free for free in range(0x5D, 0x59, -1) if free not in devices)] = devices.pop(address)
    elif fault == "broken-wire":
        sensor.pad_ff[channel] = BARE_PIN_FF
    elif fault == "noisy-pad":
        sensor.led_noise_ff[channel] = 350
    elif fault == "stuck-pad":
        sensor.pad_ff[channel] += 5000
