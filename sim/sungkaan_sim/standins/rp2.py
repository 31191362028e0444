"""`rp2`: a state machine that sends bits, and DMA that feeds it."""

from sungkaan.compat import TYPE_CHECKING
from sungkaan_sim.pico import HardwareMisuse, Pico
from sungkaan_sim.standins.machine import Pin
from sungkaan_sim.standins.pio import Program

if TYPE_CHECKING:
    from collections.abc import Callable

_EBUSY = 16
_SYSTEM_CLOCKS_HZ = (125_000_000, 150_000_000)  # of an RP2040 and an RP2350


class PIO:
    OUT_LOW = 2
    SHIFT_LEFT = 0
    SHIFT_RIGHT = 1

    def __init__(self, id: int) -> None:
        if id not in (0, 1):
            raise ValueError("invalid PIO")

    def remove_program(self, program: Program) -> None:
        if program in Pico.current.programs:
            Pico.current.programs.remove(program)


def asm_pio(
    *, sideset_init: int, out_shiftdir: int = 0, autopull: bool = False, pull_thresh: int = 32
) -> "Callable[[object], Program]":
    if sideset_init != PIO.OUT_LOW or not autopull:
        raise HardwareMisuse("the line must start low, and the program has no pull of its own")
    return lambda source: Program(source, out_shiftdir == PIO.SHIFT_LEFT, pull_thresh)


class StateMachine:
    def __init__(self, id: int, program: Program, freq: int, *, sideset_base: Pin) -> None:
        if not 0 <= id < 8:
            raise ValueError("invalid StateMachine")
        self._pico = pico = Pico.current
        self.id = id
        self.program = program
        self.chain = pico.chains.get(sideset_base.id)
        pico.opened_pins[sideset_base.id] = "PIO"
        if program not in pico.programs:
            pico.programs.append(program)
        if self.chain:
            pulses = [cycles for bit in (0, 1) for cycles in program.pulse_cycles(bit)]
            for clock_hz in _SYSTEM_CLOCKS_HZ:
                for rounding in (0, freq - 1):  # a pulse is a whole number of system cycles, so it jitters
                    whole = [(cycles * clock_hz + rounding) // freq for cycles in pulses]
                    self.chain.set_pulses_ns([round(cycles * 1e9 / clock_hz) for cycles in whole])
            self.chain.set_pulses_ns([round(cycles * 1e9 / freq) for cycles in pulses])  # on average

    def active(self, value: int | None = None) -> bool:
        running = self._pico.running_machines
        if value:
            running.add(self.id)
        elif value is not None:
            running.discard(self.id)
        return self.id in running


class DMA:
    def __init__(self) -> None:
        self._pico = Pico.current
        free = [channel for channel in range(12) if channel not in self._pico.dma_channels]
        if not free:
            raise OSError(_EBUSY)
        self.channel = free[0]
        self._pico.dma_channels.add(self.channel)
        self._closed = False
        self._target: StateMachine | None = None
        self._control = 0

    def pack_ctrl(
        self, *, size: int = 2, bswap: bool = False, inc_write: bool = True, treq_sel: int = 63
    ) -> int:
        return size << 2 | inc_write << 5 | treq_sel << 15 | bswap << 22

    def config(
        self,
        *,
        read: bytearray | None = None,
        write: StateMachine | None = None,
        count: int = 0,
        ctrl: int | None = None,
        trigger: bool = False,
    ) -> None:
        if self._closed:
            raise ValueError("channel closed")
        self._target = target = write or self._target
        self._control = self._control if ctrl is None else ctrl
        if not trigger:
            return
        if read is None or count * 4 > len(read):
            raise HardwareMisuse("DMA would read outside its buffer; set the address for every frame")
        if target is None or not target.active():
            raise HardwareMisuse("DMA has no running state machine to feed")
        dreq = target.id // 4 * 8 + target.id % 4
        if self._control != self.pack_ctrl(bswap=True, inc_write=False, treq_sel=dreq):
            raise HardwareMisuse("DMA must write swapped words to one address, at the state machine's pace")
        if target.program.pull_bits != 32 or not target.program.most_significant_first:
            raise HardwareMisuse("the state machine would not send these words' bits in order")
        if target.chain:
            target.chain.begin_frame(read, count * 4, self._pico.now_us)

    def close(self) -> None:
        self._closed = True
        self._pico.dma_channels.discard(self.channel)
