"""A whole simulated board, with the unchanged firmware running on it."""

from sungkaan.board import Board
from sungkaan.compat import TYPE_CHECKING
from sungkaan_sim.flash import TYPICAL, Flash
from sungkaan_sim.led_chain import LedChainModel
from sungkaan_sim.light import curve_of
from sungkaan_sim.pico import HardwareMisuse, I2cWires, Pico
from sungkaan_sim.standins import import_firmware, time
from sungkaan_sim.wiring import Pads

if TYPE_CHECKING:
    from typing import Any

LONGEST_TICK_US = 30_000

_BUSY_TICK_US = 2500  # with no meter: about what a frame or a slice of search takes on the chip

firmware = import_firmware("sungkaan.app")
import_firmware("sungkaan.drivers.regulator")  # it is loaded on demand, when the stand-ins have been put away


class FirmwareCrash(BaseException):
    """The firmware met an exception. It would carry on, so without this a test might never know."""


class Rig:
    """`table` is the layout that was flashed, and `built` overrides its entries with the builder's slips.

    `folder` stands for the Pico's /data. Without one the flash is taken to be full, and nothing is saved.
    `curve` is the LEDs' response, if not their kind's, `pads` the models of pads and fingers, and `flash` a
    save's stall. A `metered` rig charges each tick for the work that it did, and objects to a long one; it
    needs CPython, and runs several times slower.
    """

    def __init__(
        self,
        table: "dict[str, Any]",
        folder: str = "/dev/null/data",
        built: "dict[str, Any] | None" = None,
        power: bool = True,
        curve: "Any" = None,
        pads: Pads | None = None,
        metered: bool = False,
        flash: "Any" = TYPICAL,
    ) -> None:
        self._table = table
        self.folder = folder
        self.board = board = Board(**dict(table, **(built or {})))
        self.pico = pico = Pico()
        self.flash = Flash(pico, folder, flash)
        self.pads = pads or Pads(board)
        self.curve = curve = curve or curve_of(board)
        self.chain = LedChainModel(
            board.leds,
            len(board.led_order),
            board.budget_ma,
            curve,
            board.led_switch_pin,
            (board.dark_ua, board.full_ua),
        )
        pico.chains[board.led_pin] = self.chain
        self.buses = {number: I2cWires(sda, scl) for number, sda, scl in board.buses}
        pico.i2c.extend(self.buses.values())
        for (number, address), sensor in zip(board.sensors, self.pads.sensors):
            self.buses[number].devices[address] = sensor
        self.app: Any = None
        self.crashes_expected = False
        self.longest_tick_us = 0
        self._meter = None
        if metered:
            from sungkaan_sim.meter import Meter

            self._meter = Meter()
        if power:
            self.power_on()

    def power_on(self) -> None:
        """Also what a power cut does, if it was on."""
        self.app = None
        self.pico.reset()
        self.chain.power_off()
        for sensor in self.pads.sensors:
            sensor.reset()
        self.start_firmware()

    def start_firmware(self) -> None:
        Pico.current = self.pico
        self.pico.pass_time(0)
        self.app = firmware.boot(
            Board(**self._table), self.folder, self.pico.serial, serial_out=self.pico.serial
        )

    def interrupt(self) -> None:
        """Ctrl-C: the firmware stops, and the sensors run on."""
        Pico.current = self.pico
        if self.app:
            self.app.close()
        self.app = None

    def press(self, pad: int, finger_ff: int | None = None) -> None:
        self.pads.press(pad, finger_ff)

    def release(self, pad: int) -> None:
        self.pads.press(pad, 0)

    def run(self, duration_ms: int) -> None:
        Pico.current = pico = self.pico
        end_us = pico.now_us + duration_ms * 1000
        while pico.now_us < end_us:
            sleep_us = self._charged_tick() * 1000 if self.app else end_us - pico.now_us
            if sleep_us:
                pico.pass_time(max(0, min(sleep_us, end_us - pico.now_us)))

    def tick(self) -> int:
        sleep_ms: int = self.app.tick(time.ticks_ms())
        if self.app.crashes and not self.crashes_expected:
            raise FirmwareCrash(self.app.store.crash_log().decode())
        return sleep_ms

    def _charged_tick(self) -> int:
        if self._meter is None:
            sleep_ms = self.tick()
            if not sleep_ms:
                self.pico.pass_time(_BUSY_TICK_US)
            return sleep_ms
        is_chore = self.app.has_chores()  # it starts the board or writes to the flash
        sleep_ms, cost_us = self._meter.measure(self.tick)
        self.pico.pass_time(cost_us)
        if not is_chore:
            self.longest_tick_us = max(self.longest_tick_us, cost_us)
            if cost_us > LONGEST_TICK_US:
                raise HardwareMisuse(f"a tick would freeze the board for some {cost_us // 1000} ms")
        return sleep_ms

    def frame(self) -> bytes:
        """The wire bytes that the LEDs last latched."""
        return bytes(self.chain.latched)
