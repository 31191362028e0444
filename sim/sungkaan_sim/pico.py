"""The simulated Pico: its clock, and whatever is wired to its pins."""

from sungkaan.compat import TYPE_CHECKING
from sungkaan_sim.misuse import HardwareMisuse as HardwareMisuse
from sungkaan_sim.serial_port import SerialPort

if TYPE_CHECKING:
    from sungkaan_sim.flash import Flash
    from sungkaan_sim.led_chain import LedChainModel
    from sungkaan_sim.wiring import Device


class I2cWires:
    def __init__(self, sda: int, scl: int) -> None:
        self.sda = sda
        self.scl = scl
        self.devices: dict[int, Device] = {}
        self.clocks_to_free_sda = 0  # above 0, a device is holding SDA low
        self.reads_ff = False


class Pico:
    # The one that the stand-in modules act on. A Rig makes its own current before it runs the firmware.
    current: "Pico"

    def __init__(self) -> None:
        self.now_us = ((1 << 30) - 2000) * 1000  # both tick counters wrap two seconds after power-on
        self.has_radio = False  # as a Pico W
        self.chains: dict[int, LedChainModel] = {}
        self.i2c: list[I2cWires] = []
        self.grounded_pins: set[int] = set()
        self.flash: Flash | None = None
        self.serial = SerialPort(self.pass_time)
        self.tones: list[tuple[int, int]] = []  # the piezo's latest: (time_us, hertz or 0)
        self.reset()

    def reset(self) -> None:
        self.opened_pins: dict[int, str] = {}
        self.dma_channels: set[int] = set()
        self.running_machines: set[int] = set()
        self.programs: list[object] = []
        self.led_is_on = False
        self.pin_levels: dict[int, int] = {}  # of the outputs

    def pass_time(self, delay_us: int) -> None:
        self.now_us += delay_us
        lit = False
        for pin in self.chains:
            self.chains[pin].advance(self.now_us)
            lit = lit or self.chains[pin].is_lit
        for wires in self.i2c:
            for address in wires.devices:
                wires.devices[address].leds_are_lit = lit
                wires.devices[address].advance(self.now_us)
