"""Assembles and runs the few PIO instructions that an LED driver needs, to learn its pulse widths."""

from sungkaan.compat import TYPE_CHECKING
from sungkaan_sim.pico import HardwareMisuse

if TYPE_CHECKING:
    from typing import Any


class _Instruction:
    def __init__(self, kind: str, target: str = "", if_zero: bool = False) -> None:
        self.kind = kind
        self.target = target
        self.if_zero = if_zero
        self.level = 0
        self.cycles = 1

    def side(self, level: int) -> "_Instruction":
        self.level = level
        return self

    def delay(self, cycles: int) -> "_Instruction":
        if not 0 <= cycles <= 15:
            raise HardwareMisuse("delay too large")
        self.cycles += cycles
        return self


class Program:
    def __init__(self, source: "Any", most_significant_first: bool, pull_bits: int) -> None:
        self.most_significant_first = most_significant_first
        self.pull_bits = pull_bits
        self._code: list[_Instruction] = []
        self._labels: dict[str, int] = {}
        words = {
            "x": "x",
            "not_x": "not_x",
            "label": self._label,
            "wrap_target": lambda: self._label("wrap_target"),
            "wrap": lambda: self._label("wrap"),
            "nop": lambda: self._add(_Instruction("nop")),
            "out": lambda register, bits: self._add(_Instruction(f"out {register} {bits}")),
            "jmp": lambda *args: self._add(_Instruction("jmp", args[-1], args[0] == "not_x")),
        }
        source.__globals__.update(words)
        try:
            source()
        finally:
            for word in words:
                del source.__globals__[word]

    def pulse_cycles(self, bit: int) -> tuple[int, int]:
        """How long the pin is high, and how long low, for each of a run of such bits."""
        cycles = [0, 0]
        start = address = self._labels["wrap_target"]
        if self._code[start].kind != "out x 1" or self._code[start].level:
            raise HardwareMisuse("the program must wait for each bit with the pin low")
        while address != start or not cycles[0]:
            instruction = self._code[address]
            cycles[instruction.level] += instruction.cycles
            if instruction.kind == "jmp" and not (instruction.if_zero and bit):
                address = self._labels[instruction.target]
            else:
                address = start if address + 1 == self._labels["wrap"] else address + 1
        return cycles[1], cycles[0]

    def _label(self, name: str) -> None:
        self._labels[name] = len(self._code)

    def _add(self, instruction: _Instruction) -> _Instruction:
        self._code.append(instruction)
        return instruction
