"""Wires the parts together, and runs the one loop."""

from sungkaan.loader import Loader, is_short_of_memory, open_file  # isort: skip

import sys
from time import sleep_ms, ticks_diff, ticks_ms  # type: ignore[attr-defined]

from machine import Pin

from sungkaan import screens
from sungkaan.board import Board
from sungkaan.compat import TYPE_CHECKING, const
from sungkaan.drivers import status_led
from sungkaan.drivers.piezo import Piezo
from sungkaan.drivers.sensors import Sensors, open_buses
from sungkaan.drivers.serial import SerialLine
from sungkaan.drivers.ws2812 import LedChain
from sungkaan.engine.tables import Tables
from sungkaan.jobs import Jobs
from sungkaan.model.history import SMALL_WINDOW_PAGES, WINDOW_PAGES, History
from sungkaan.storage.store import Store
from sungkaan.ui.canvas import Canvas
from sungkaan.usb import Answers

if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from sungkaan.drivers.standby import Standby
    from sungkaan.ui.shell import Shell

_FRAME_MS = const(16)
_WORKING_FRAME_MS = const(25)
_CATCHING_UP_MS = const(2)
_LONGEST_STEP_MS = const(100)  # after a stall, animations go on from where they were

# Crashes in a row, with no touch and no quiet minute between them.
_CRASHES_TO_START_AFRESH = const(3)
_CRASHES_TO_HALT = const(5)
_FORGIVEN_MS = const(60_000)

# `main` keeps them, since it may be run again after Ctrl-C, when there is no room left in one piece.
_tables: Tables | None = None


def jumper_is_set(pin: int) -> bool:
    jumper = Pin(pin, Pin.IN, Pin.PULL_UP)
    sleep_ms(1)  # for the pull-up to charge the wire
    return not jumper.value()


class App:
    """It has no `shell` while it starts, or once it has halted."""

    def __init__(
        self, board: Board, data_folder: str, serial: "Any", self_test: bool = False, serial_out: "Any" = None
    ) -> None:
        is_short = is_short_of_memory()
        self.tables = _tables or Tables(is_short)  # the large buffers first, while there is room in one piece
        pages = SMALL_WINDOW_PAGES if is_short else WINDOW_PAGES
        self._histories = History(pages), History(pages)
        self.board = board
        self.store = Store(board, data_folder, open_file)
        self.canvas = Canvas(board)
        if board.quiet_regulator:  # before the sensors listen to their noise
            from sungkaan.drivers.regulator import make_quiet

            make_quiet()
        self.sensors = Sensors(board, open_buses(board))
        self.serial = SerialLine(serial, serial_out)
        self._status = status_led.StatusLed()
        self._piezo = Piezo(board.piezo_pin)
        self.leds = LedChain(board)  # last, so that no failure above leaves it open
        self._standby: Standby | None = None
        if board.led_switch_pin is not None:
            from sungkaan.drivers import standby

            self._standby = standby.Standby(self.leds, self.sensors)
        self.loader = Loader()
        self.shell: Shell | None = None
        self._starting: Iterator[int | None] = self._start()
        self._upgraded_percent: int | None = None
        self._wants_self_test = self_test
        self._answers = Answers(self.serial, self.loader, self.describe, self.store, self.leds)
        self._jobs = Jobs(self._run_shell, self.sensors.work, self._save, self._answer, self._collect)
        # Binding a method allocates, so those that a frame hands on are bound here.
        self._on_read, self._on_contact, self._on_draw = self.sensors.read, self._contact, self._draw
        self.frames = self.crashes = self._healthy_ms = self._late_ms = self._saved_at = 0
        self._is_working = self._is_jobs_turn = False
        self._shortest_frame_ms = max(_FRAME_MS, self.leds.frame_us // 1000 + 1)
        self._frame_at_ms = ticks_ms()

    @property
    def is_switched_off(self) -> bool:
        """Whether the LEDs' supply is."""
        return self._standby is not None and self._standby.is_switched_off

    def tick(self, now_ms: int) -> int:
        """Do a frame, or give a job its turn. Returns how long the caller may sleep, in ms."""
        elapsed_ms = ticks_diff(now_ms, self._frame_at_ms)
        wait_ms = self._shortest_frame_ms - self._late_ms - elapsed_ms
        due_in_ms = max(wait_ms, _WORKING_FRAME_MS - elapsed_ms) if self._is_working else wait_ms
        try:
            if self._is_jobs_turn or (due_in_ms > 0 and elapsed_ms >= 0):
                self._is_jobs_turn = False
                return 0 if self._jobs.work() else max(0, wait_ms - ticks_diff(ticks_ms(), now_ms))
            self.frames = (self.frames + 1) & 0xFFFF
            self._frame_at_ms = now_ms
            self._late_ms = max(0, min(-due_in_ms, _CATCHING_UP_MS))  # a sleep always ends a little late
            self._is_jobs_turn = True  # however late the next frame is
            self._frame(min(abs(elapsed_ms), _LONGEST_STEP_MS))
        except Exception as error:  # never KeyboardInterrupt, which is how mpremote gets in
            self.shell = self.store.session = None
            self._starting = self._start()
            self.loader.unload((), ())
            self._note_crash(error)
        return 0

    def has_chores(self) -> bool:
        """Whether the next tick may open a screen or write a file, which allocates and stalls the lights."""
        if self.shell is None:
            return self.crashes < _CRASHES_TO_HALT
        return self.shell.is_changing() or self._may_save()

    def describe(self) -> "dict[str, Any]":
        facts: dict[str, Any] = {"screen": "crashed" if self.crashes else "starting"}
        if self.shell:
            facts = self.shell.describe()
        facts["crashes"] = self.crashes
        facts["saves_failing"] = self.store.failing
        facts["missing_sensors"] = self.sensors.missing
        facts["switched_off"] = self.is_switched_off
        return facts

    def close(self) -> None:
        self._piezo.close()
        self.leds.close()

    # A frame

    def _frame(self, elapsed_ms: int) -> None:
        shell, sensors = self.shell, self.sensors
        if shell:
            shell.update(elapsed_ms)
            sensors.set_sensitivity(shell.screen.sensitivity())
            if self._standby:
                self._standby.update(elapsed_ms, shell.is_dormant())
            if shell.touches.is_stuck():
                sensors.forget_touches()
            if self.crashes:
                self._healthy_ms += elapsed_ms
                if self._healthy_ms > _FORGIVEN_MS:
                    self.crashes = 0
        self.loader.run_steadily(self._on_read, elapsed_ms)
        sensors.report(self._on_contact)
        if self._answers.fingers and not (shell and shell.is_changing()):
            self._answers.fingers.report(elapsed_ms, self._on_contact)
        self.loader.run_steadily(self._on_draw, self.canvas)
        if self._piezo.is_playing() and (self._piezo.has_begun() or not self._may_save()):
            self._piezo.update(elapsed_ms)
        self.store.update(elapsed_ms)
        self.loader.update(elapsed_ms)
        self._status.update(elapsed_ms, self._fault())
        self.serial.drain()

    def _draw(self, canvas: Canvas) -> None:
        if self.shell:
            fingers = self._answers.fingers  # a board that is played over USB needs no sensors
            self.shell.draw(canvas, 0 if fingers and fingers.driven_ms else self.sensors.missing)
        elif self._upgraded_percent is None:
            return
        else:
            canvas.progress(self._upgraded_percent)
        self.leds.show(canvas.pixels, canvas.palette)

    def _contact(self, sensor_input: int, down: bool | None) -> None:
        if down and self._standby and self._standby.is_deaf():
            return
        if down:
            self.crashes = 0
        if self.shell:
            self.shell.touches.report(sensor_input, down)

    def _fault(self) -> int:
        if self.crashes >= _CRASHES_TO_HALT:
            return status_led.CRASH_FAULT
        if self.sensors.missing:
            return status_led.SENSOR_FAULT
        return status_led.SAVE_FAULT if self.store.failing else 0

    # The jobs

    def _run_shell(self) -> bool:
        if self.shell:
            self._is_working = self.shell.work()  # frames are spaced out while the screen has work
            return self._is_working
        if self.crashes < _CRASHES_TO_HALT:
            percent = next(self._starting, None)
            if percent is not None:
                self._upgraded_percent = percent
        return self.crashes < _CRASHES_TO_HALT

    def _save(self) -> bool:
        if self._saved_at == self.frames or not self._may_save():  # one write between two frames
            return False
        self._saved_at = self.frames
        return self.store.work()

    def _may_save(self) -> bool:
        """A write stops everything, so it would swallow a tap, or stretch a note."""
        shell = self.shell
        return shell is not None and self.store.is_due() and shell.can_pause() and not self._piezo.has_begun()

    def _answer(self) -> bool:
        """Between two screens there is nothing to describe."""
        return not (self.shell and self.shell.is_changing()) and self._answers.work()

    def _collect(self) -> bool:
        return self.shell is not None and not self._piezo.has_begun() and self.loader.work()

    def _start(self) -> "Iterator[int | None]":
        """The sensors go first, since they must listen for a third of a second before they feel a touch."""
        self.sensors.restart()
        for _ in self.board.sensors:
            self.sensors.poll(0, self._on_contact)
        yield from self.loader.load(("storage.reading", "storage.opening"))
        from sungkaan.storage import opening

        yield from opening.open_all(self.store, self._histories, self.crashes >= _CRASHES_TO_START_AFRESH)
        assert self.store.session
        self.sensors.set_sensitivity(self.store.session.settings.touch)
        self.sensors.follow_wiring()
        yield None
        self.loader.collect()
        yield from self.loader.load(screens.RESIDENT, stays=True)
        from sungkaan.screens.play import Play
        from sungkaan.ui.screen import Context, Go
        from sungkaan.ui.shell import Shell

        context = Context(self.board, self.store.session, self.loader, self._piezo.play)
        context.sensors, context.tables = self.sensors, self.tables
        self.shell = Shell(context, Play(context), self._note_crash)
        self.shell.go(Go(screens.SELF_TEST if self._wants_self_test else screens.PLAY))
        self._wants_self_test, self._upgraded_percent, self._starting = False, None, iter(())
        self.loader.finish_starting()

    def _note_crash(self, error: Exception) -> None:
        self.crashes += 1
        self._healthy_ms, self._upgraded_percent = 0, None
        if self.crashes <= _CRASHES_TO_HALT:  # once halted, do not wear the flash
            self.loader.collect()
            self.store.log_crash(error)


def boot(
    board: Board, data_folder: str, serial: "Any", self_test: bool = False, serial_out: "Any" = None
) -> App | None:
    """None in safe mode."""
    if jumper_is_set(board.safe_mode_pin):
        return None
    try:
        return App(board, data_folder, serial, jumper_is_set(board.self_test_pin) or self_test, serial_out)
    except Exception as error:
        Store(board, data_folder).log_crash(error)
        raise


def main(self_test: bool = False, data_folder: str = "/data", small_tables: bool = False) -> None:
    global _tables
    from sungkaan.board_table import TABLE

    if small_tables:
        _tables = _tables or Tables(is_small=True)
    app = boot(Board(**TABLE), data_folder, sys.stdin.buffer, self_test, sys.stdout.buffer)
    if app is None:
        return
    _tables = app.tables
    try:
        while True:
            sleep_ms(app.tick(ticks_ms()))
    finally:
        app.close()
