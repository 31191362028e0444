"""Runs on MicroPython's unix port: a Pico's real littlefs on a disk in memory, and a loop that runs text.

Each request and each reply is one line of JSON. Text that starts with "#!" runs outside the board.
"""

import binascii  # noqa: F401  these four must be found before the desktop's files go out of sight
import hashlib  # noqa: F401
import io
import json
import os  # noqa: F401
import sys
import time  # noqa: F401

import vfs

BLOCK = 4096


class Disk:
    def __init__(self, data):
        self.data = data
        self.log = []

    def readblocks(self, block, buffer, offset):
        start = block * BLOCK + offset
        buffer[:] = memoryview(self.data)[start : start + len(buffer)]

    def writeblocks(self, block, buffer, offset):
        start = block * BLOCK + offset
        half = len(buffer) // 2  # the power may fail inside an operation too
        for at, part in ((start, bytes(buffer[:half])), (start + half, bytes(buffer[half:]))):
            self.log.append((at, part))
            self.data[at : at + len(part)] = part

    def ioctl(self, request, block):
        if request == 6:
            self.writeblocks(block, b"\xff" * BLOCK, 0)
        return {4: len(self.data) // BLOCK, 5: BLOCK}.get(request, 0)


class Namespace:
    def __init__(self, **names):
        for name, value in names.items():
            setattr(self, name, value)


def mount(data):
    global disk
    disk = Disk(data)
    vfs.umount("/")
    vfs.mount(vfs.VfsLfs2(disk, progsize=256), "/")


def tree(fs, folder=""):
    files = {}
    for entry in list(fs.ilistdir(folder or "/")):
        path = folder + "/" + entry[0]
        if entry[1] == 0x4000:
            files.update(tree(fs, path))
        else:
            with fs.open(path, "rb") as file:
                files[path[1:]] = file.read()
    return files


def files_in(data):
    return tree(vfs.VfsLfs2(Disk(data), progsize=256))


def start_recording():
    global recording, before
    recording = disk.log = []
    before = bytes(disk.data)


def cuts():
    """The disk as it was after each operation since the recording began. It is one buffer, reused."""
    data = bytearray(before)
    yield data
    for at, part in recording:
        data[at : at + len(part)] = part
        yield data


def distinct_cuts():
    found = []
    for number, data in enumerate(cuts()):
        files = files_in(data)
        if not found or files != found[-1][1]:
            found.append((number, files))
    return found


def cut_power_at(wanted):
    for number, data in enumerate(cuts()):
        if number == wanted:
            return mount(data)


def soft_reset():
    names.clear()
    for name in list(sys.modules):
        if name.startswith("sungkaan"):
            del sys.modules[name]


def hard_reset():
    global resets
    resets += 1


def printer(output):
    return lambda *words, **options: print(*words, file=output, **options)


resets = 0
blank = Disk(bytearray(b"\xff" * (96 * BLOCK)))
vfs.VfsLfs2.mkfs(blank, progsize=256)
mount(blank.data)
about = Namespace(version=(1, 28, 0, ""), _mpy=4870, _machine="Raspberry Pi Pico with RP2040")
board_sys = Namespace(platform="rp2", implementation=about)
sys.path[:] = ["", "/lib"]
sys.modules["sys"] = board_sys
sys.modules["machine"] = Namespace(reset=hard_reset, freq=lambda: 125_000_000)
names = {}
while line := sys.stdin.readline():
    source = json.loads(line)
    output, traceback = io.StringIO(), io.StringIO()
    scope = globals() if source.startswith("#!") else names
    scope["say" if scope is not names else "print"] = printer(output)
    try:
        exec(source, scope)
    except Exception as error:
        sys.print_exception(error, traceback)
    print(json.dumps([output.getvalue(), traceback.getvalue()]))
