import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from sungkaan_tools.device import bootsel, link, uf2
from sungkaan_tools.support.errors import Failure
from uf2_samples import ABSOLUTE, PROGRAM, RISCV, RP2040, RP2350, image

# An RP2350 image begins with one block of an unfinished pair, to work round erratum E10.
PICO_2_IMAGE = image(ABSOLUTE, b"\xef" * 512, 0x10FFFF00)[:512] + image(RP2350)


@pytest.fixture
def server(monkeypatch):
    """Serves `files`, and notes the `requests`."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            httpd.requests.append(self.path)
            if self.path not in httpd.files:
                return self.send_error(404)
            self.send_response(200)
            self.end_headers()
            self.wfile.write(httpd.files[self.path])

        def log_message(self, *ignored):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as httpd:
        httpd.files, httpd.requests = {}, []
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(uf2, "DOWNLOADS", f"http://127.0.0.1:{httpd.server_port}")
        threading.Thread(target=httpd.serve_forever, args=(0.01,), daemon=True).start()
        yield httpd
        httpd.shutdown()


@pytest.fixture
def drive(tmp_path, computer, monkeypatch, small_firmware):
    monkeypatch.setattr(bootsel, "RESTART_S", 0.2)
    monkeypatch.setattr(bootsel, "_SETTLE_S", 0)
    folder = tmp_path / "RPI-RP2"
    folder.mkdir()
    (folder / "INFO_UF2.TXT").write_text("UF2 Bootloader v3.0\nModel: Raspberry Pi RP2\nBoard-ID: RPI-RP2\n")
    computer.drives += [tmp_path, folder]
    return folder


@pytest.mark.parametrize(
    ("board_id", "options", "name", "content"),
    [
        ("RPI-RP2", [], "/RPI_PICO-20260406-v1.28.0.uf2", image(RP2040)),
        ("RPI-RP2", ["--board", "pico-w"], "/RPI_PICO_W-20260406-v1.28.0.uf2", image(RP2040)),
        ("RP2350", [], "/RPI_PICO2-20260406-v1.28.0.uf2", PICO_2_IMAGE),
        ("RP2350", ["--board", "pico-2-w"], "/RPI_PICO2_W-20260406-v1.28.0.uf2", PICO_2_IMAGE),
    ],
    ids=["pico", "pico-w", "pico-2", "pico-2-w"],
)
def test_a_blank_board_gets_micropython_and_then_the_firmware(
    sungkaan, board, drive, server, monkeypatch, board_id, options, name, content
):
    (drive / "INFO_UF2.TXT").write_text(f"Board-ID: {board_id}\n")
    server.files[name] = content
    copied = drive / "micropython.uf2"
    monkeypatch.setattr(link, "attached_ports", lambda: [board.port] if copied.exists() else [])
    assert sungkaan("flash", *options)[0] == 0
    assert copied.read_bytes() == content and "main.py" in board.files()


def test_a_board_that_was_there_before_is_not_taken_for_the_new_one(sungkaan, drive, computer, silent_port):
    computer.plug(silent_port)
    given = drive.parent / "mine.uf2"
    given.write_bytes(image(RP2040))
    assert "several boards" in sungkaan("flash", "--uf2", given)[2]
    code, _, error = sungkaan("flash", "--device", drive, "--uf2", given)
    assert code == 1 and "did not come back" in error
    assert (drive / "micropython.uf2").read_bytes() == image(RP2040)


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"", "is not a UF2 file"),
        (b"<html>".ljust(512), "is not a UF2 file"),
        (image(RP2040)[:-1], "is cut short"),
        (image(RP2040)[:-512], "is cut short"),
        (image(RP2040)[:-512] + image(RP2040)[:512], "is cut short"),
        (image(RP2040)[:-4] + bytes(4), "is damaged"),
        (PICO_2_IMAGE, "is for the RP2350, not for this RP2040"),
        (image(0x68ED2B88), "is for another chip"),
        (image(RP2040, address=0x20000000), "is not a program for flash"),
        (image(RP2040, bytes(512)), "is not MicroPython"),
        (None, "cannot read"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_file_never_reaches_the_drive(sungkaan, drive, content, complaint):
    given = drive.parent / "given.uf2"
    if content is not None:
        given.write_bytes(content)
    code, _, error = sungkaan("flash", "--uf2", given)
    assert code == 2 and complaint in error
    assert [path.name for path in drive.iterdir()] == ["INFO_UF2.TXT"]


def test_images_for_a_pico_2():
    assert uf2.flash_content(PICO_2_IMAGE, "RP2350") == PROGRAM
    with pytest.raises(ValueError, match="RISC-V"):
        uf2.flash_content(image(RISCV), "RP2350")


def test_a_model_with_another_chip_is_refused(sungkaan, drive):
    code, _, error = sungkaan("flash", "--board", "pico-2")
    assert code == 2 and "has an RP2040" in error


def test_only_a_sound_download_is_cached_and_only_a_sound_cache_is_used(server):
    cached = uf2.cached_release("pico")
    with pytest.raises(Failure, match=r"cannot download .*Not Found.*--uf2"):
        uf2.release_image("pico")
    server.files[f"/{cached.name}"] = image(RP2040)[:-512]
    with pytest.raises(Failure, match="is cut short"):
        uf2.release_image("pico")
    assert not cached.exists()
    server.files[f"/{cached.name}"] = image(RP2040)
    assert uf2.release_image("pico") == uf2.release_image("pico") == image(RP2040)
    assert len(server.requests) == 3
    cached.write_bytes(b"spoilt")
    assert uf2.release_image("pico") == cached.read_bytes() == image(RP2040)


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (PICO_2_IMAGE, "is for the RP2350"),
        (image(RP2040)[:-4] + bytes(4), "is damaged"),
        (b"<html>", "not a UF2"),
    ],
    ids=["another chip", "a bad block", "a web page"],
)
def test_a_wrong_download_never_reaches_the_drive(sungkaan, drive, server, content, complaint):
    server.files[f"/{uf2.cached_release('pico').name}"] = content
    code, _, error = sungkaan("flash")
    assert code == 1 and complaint in error
    assert [path.name for path in drive.iterdir()] == ["INFO_UF2.TXT"]


def test_a_windows_port_is_never_looked_at_as_a_path(monkeypatch):
    monkeypatch.setattr(bootsel.os.path, "isdir", lambda path: True)
    assert [bootsel.folder_named(name) for name in ("COM3", "com12:", r"\\.\COM12")] == [None] * 3
    assert bootsel.folder_named("E:") == Path("E:/")


def test_a_drive_that_is_not_mounted(sungkaan, small_firmware, monkeypatch):
    monkeypatch.setattr(bootsel, "unmounted_drive", lambda: Path("by-label"))
    assert "udisksctl mount -b by-label" in sungkaan("flash")[2]


def test_reading_the_mount_table():
    mounts = "/dev/sda1 / ext4 rw 0 0\n/dev/sdb1 /media/a\\040b/RPI-RP2 vfat rw 0 0\n"
    assert bootsel.fat_mounts(mounts) == [Path("/media/a b/RPI-RP2")]
