"""A stand-in Pico on a pseudo-terminal. No test here sees a real port, drive or download."""

import ast
import json
import os
import select
import subprocess
import threading
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from types import SimpleNamespace

import pytest

from sungkaan_tools.device import bootsel, build, link, uf2

BANNER = b"raw REPL; CTRL-B to exit\r\n>"


class StandIn:
    """`link` skips the serial protocol. `port` is for mpremote."""

    def __init__(self, process):
        self._process = process
        self.link = link.Link(self, "stand-in")
        self.port = None
        self.garble = lambda source: source

    def exec_raw(self, source, timeout=None):
        self._process.stdin.write(json.dumps(self.garble(source)) + "\n")
        self._process.stdin.flush()
        return [text.encode() for text in json.loads(self._process.stdout.readline())]

    def outside(self, expression):
        """Evaluate among the names of stand_in_board.py."""
        return ast.literal_eval(self.link.exec(f"#!\nsay(repr({expression}))"))

    def files(self):
        return self.outside("files_in(disk.data)")

    def write(self, files):
        for path, data in files.items():
            for folder in PurePosixPath("/", path).parents[-2::-1]:
                self.link.exec(f"import os\ntry: os.mkdir({str(folder)!r})\nexcept OSError: pass")
            self.link.put(f"/{path}", data)

    def replies(self, pending):
        """Speaks the raw REPL, without its optional paste mode."""
        if pending.endswith(b"\x05A\x01"):
            return b"R\x00"
        if pending.endswith(b"\x01"):
            return BANNER
        if pending == b"\x04":
            self.outside("soft_reset()")
            return b"OK\r\nMPY: soft reboot\r\n" + BANNER
        if pending.endswith(b"\x04"):
            return b"OK" + b"\x04".join(self.exec_raw(pending[:-1].decode())) + b"\x04>"
        return None


@contextmanager
def terminal(replies):
    pty, tty = pytest.importorskip("pty"), pytest.importorskip("tty")
    ours, theirs = pty.openpty()
    tty.setraw(theirs)
    finished = threading.Event()

    def answer():
        pending = b""
        while select.select([ours], [], [], 0.01)[0] or not finished.is_set():
            if select.select([ours], [], [], 0)[0]:
                pending += os.read(ours, 4096)
                if reply := replies(pending):
                    pending = b""
                    os.write(ours, reply)

    thread = threading.Thread(target=answer, daemon=True)
    thread.start()
    try:
        yield os.ttyname(theirs)
    finally:
        finished.set()
        thread.join()
        os.close(ours)
        os.close(theirs)


@pytest.fixture
def board(micropython):
    program = micropython("import sys; print(sys.executable)").strip()
    command = [program, "-X", "heapsize=8M", Path(__file__).with_name("stand_in_board.py")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        stand_in = StandIn(process)
        with terminal(stand_in.replies) as stand_in.port:
            yield stand_in


@pytest.fixture
def silent_port(monkeypatch):
    monkeypatch.setattr(link, "ANSWER_S", 0.1)
    with terminal(lambda pending: None) as port:
        yield port


@pytest.fixture
def small_firmware(monkeypatch, tmp_path):
    """For tests that are not about the firmware's content. The real one takes seconds to send."""
    package = tmp_path / "firmware"
    (package / "ui").mkdir(parents=True)
    (package / "__init__.py").write_text("VERSION = 1\n")
    (package / "ui" / "play.py").write_text("SPEED = 2\n")
    monkeypatch.setattr(build, "FIRMWARE_PACKAGE", package)
    return package


@pytest.fixture(autouse=True)
def computer(monkeypatch, tmp_path):
    """What is plugged in: lists of `ports` and `drives` for a test to fill."""

    class Computer:
        def __init__(self):
            self.ports = []
            self.drives = []

        def plug(self, device, usb_id=link.PICO_USB_ID):
            self.ports.append(SimpleNamespace(device=device, vid=usb_id[0], pid=usb_id[1]))

    plugged = Computer()
    monkeypatch.setattr(link.serial.tools.list_ports, "comports", lambda: plugged.ports)
    monkeypatch.setattr(bootsel, "mount_points", lambda: plugged.drives)
    monkeypatch.setattr(bootsel, "unmounted_drive", lambda: None)
    monkeypatch.setattr(uf2, "DOWNLOADS", (tmp_path / "no downloads").as_uri())
    monkeypatch.setenv("SUNGKAAN_CACHE", str(tmp_path / "cache"))
    return plugged
