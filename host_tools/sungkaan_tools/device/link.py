"""A connection to MicroPython's raw REPL, through mpremote."""

import ast
import errno
import io
import struct
from base64 import b64decode, b64encode
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from typing import Any

import serial
import serial.tools.list_ports
from mpremote.transport import TransportError
from mpremote.transport_serial import SerialTransport

from sungkaan_tools.device.build import PICO_W
from sungkaan_tools.support.errors import BadInput, Failure

PICO_USB_ID = (0x2E8A, 0x0005)  # MicroPython's, on every Pico
ANSWER_S = 10  # how long a board may take to leave its program, as in mpremote
SILENCE_S = 120
LAST_RESORT = (
    "If that has not helped, a program left on it may be keeping USB from starting: make a file with "
    "'sungkaan flash --image sungkaan.uf2' and drag it onto the BOOTSEL drive, which erases the board's files"
)

_CHUNK_BYTES = 3072


class BoardError(Failure):
    """Code that was sent to the board raised an exception there."""

    def __init__(self, traceback: str) -> None:
        self.traceback = traceback
        super().__init__("the board reported " + traceback.strip().splitlines()[-1])

    @property
    def cause(self) -> str:
        is_full = self.traceback.split()[-1] in (str(errno.ENOSPC), "ENOSPC")
        return "its flash is full" if is_full else str(self)


class Link:
    """The board's program has been stopped. Names defined by one `exec` last until the next reset."""

    def __init__(self, transport: Any, device: str) -> None:
        self.device = device
        self._transport = transport

    def exec(self, source: str, silence_s: float | None = SILENCE_S) -> str:
        """Run Python text on the board, and give what it prints."""
        with self._talking():
            output, traceback = self._transport.exec_raw(source, timeout=silence_s)
        if traceback:
            raise BoardError(traceback.decode(errors="replace"))
        return str(output.decode(errors="replace").replace("\r\n", "\n"))

    def eval(self, expression: str) -> Any:
        """The value of an expression that gives plain data."""
        # A list prints its item's repr piece by piece, where `repr` would need a hole for the whole text.
        return ast.literal_eval(self.exec(f"print([({expression})])"))[0]

    def put(self, path: str, data: bytes) -> None:
        """Write a file in a folder that exists."""
        self.exec(f"from binascii import a2b_base64 as _d\n_f=open({path!r},'wb')")
        for start in range(0, len(data), _CHUNK_BYTES):
            self.exec(f"_f.write(_d({b64encode(data[start : start + _CHUNK_BYTES])!r}))")
        self.exec("_f.close()")

    def get(self, path: str) -> bytes:
        """In pieces, since mpremote's time for an answer grows with the square of its length."""
        self.exec(f"from binascii import b2a_base64 as _e\n_f=open({path!r},'rb')")
        pieces = []
        while piece := b64decode(self.exec(f"print(_e(_f.read({_CHUNK_BYTES})).decode())")):
            pieces.append(piece)
        self.exec("_f.close()")
        return b"".join(pieces)

    def start(self, source: str) -> Any:
        """Leave Python text running, until `soft_reset`. Gives the pyserial port, for talking to it."""
        with self._talking():
            self._transport.exec_raw_no_follow(source)
        return self._transport.serial

    def is_pico_w(self) -> bool:
        return PICO_W in self.eval("getattr(__import__('sys').implementation,'_machine','')")

    def soft_reset(self) -> None:
        """Forget all names and modules, and free their memory and peripherals."""
        with self._talking():
            self._transport.enter_raw_repl(timeout_overall=ANSWER_S)

    def reset(self) -> None:
        """Restart the board, so that it plays. The link is of no use afterwards."""
        with self._talking():
            # The pause lets the board acknowledge the command before its port disappears.
            self._transport.exec_raw_no_follow("import machine,time\ntime.sleep_ms(100)\nmachine.reset()")

    @contextmanager
    def _talking(self) -> Iterator[None]:
        try:
            with redirect_stdout(io.StringIO()):  # mpremote prints what it did not expect
                yield
        except (OSError, TransportError, struct.error):
            raise Failure(f"lost the board on {self.device}; check its cable and try again") from None


def attached_ports() -> list[str]:
    """The ports of Picos that run MicroPython. No other port is opened unless the user names it."""
    ports = serial.tools.list_ports.comports()
    return sorted(port.device for port in ports if (port.vid, port.pid) == PICO_USB_ID)


def only_board(boards: list[str]) -> str:
    if not boards:
        raise Failure(
            "no board found; plug in the Pico with a USB cable that carries data, or name its port with "
            "--device. If it has no MicroPython yet, hold BOOTSEL as you plug it in and run 'sungkaan flash'"
        )
    if len(boards) > 1:
        raise BadInput(f"several boards are plugged in ({', '.join(boards)}); choose one with --device")
    return boards[0]


@contextmanager
def connect(device: str | None) -> Iterator[Link]:
    """Stop the program on this board, or on the only one attached. Any MicroPython version will do."""
    device = only_board(attached_ports()) if device is None else device
    transport = _open(device)
    try:
        link = Link(transport, device)
        try:
            link.soft_reset()
        except Failure:
            raise Failure(
                f"{device} does not answer as MicroPython; unplug it and try again, or hold BOOTSEL as you "
                f"plug it in and run 'sungkaan flash' to install MicroPython. {LAST_RESORT}"
            ) from None
        yield link
    finally:
        with suppress(OSError):  # after a reset the port is gone
            transport.exit_raw_repl()
        with suppress(OSError):
            transport.serial.close()


@contextmanager
def visit(device: str | None) -> Iterator[Link]:
    """Like `connect`, but the board plays again afterwards, even if the work failed."""
    with connect(device) as link:
        try:
            yield link
        except Failure:
            with suppress(Failure):
                link.reset()
            raise
        link.reset()


def open_port(device: str) -> Any:
    """The pyserial port itself, for this program alone. The board's program is not interrupted."""
    return _open(device).serial


def _open(device: str) -> Any:
    try:
        try:
            return SerialTransport(device, timeout=ANSWER_S)
        except TransportError:
            # mpremote drops the reason, so ask pyserial for it.
            serial.serial_for_url(device, exclusive=True).close()
            return SerialTransport(device, timeout=ANSWER_S)
    except ValueError:
        raise BadInput(f"{device!r} is not the name of a serial port") from None
    except (OSError, TransportError) as error:
        raise _explain(device, error) from None


def _explain(device: str, error: Exception) -> Failure:
    code = getattr(error, "errno", None)
    # On Windows pyserial gives no number, and a port in use is a PermissionError.
    if code in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in str(error):
        return Failure(f"{device} is busy; close the program that has it open (Thonny, mpremote, a terminal)")
    if code == errno.EACCES:
        return Failure(f"you may not open {device}; join its group (usually dialout) and log in again")
    if code == errno.ENOENT or "FileNotFoundError" in str(error):
        found = ", ".join(attached_ports()) or "none"
        return BadInput(f"there is no port {device} (Picos plugged in: {found})")
    return Failure(f"cannot open {device} as a serial port: {error}")
