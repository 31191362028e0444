"""A flash chip under real littlefs, set up as the Pico's is, whose power can be cut. MicroPython only."""

import vfs

BLOCK = 4096


class Flash:
    """It must not allocate: finalisers call it with the heap locked."""

    def __init__(self, blocks=64):
        self.memory = bytearray(b"\xff" * (BLOCK * blocks))
        self.blank = b"\xff" * BLOCK
        self.before_change = None  # called with (address, bytes about to be there)

    def readblocks(self, block, buffer, offset=0):
        start = block * BLOCK + offset
        for index in range(len(buffer)):
            buffer[index] = self.memory[start + index]

    def writeblocks(self, block, buffer, offset=0):
        self._change(block * BLOCK + offset, buffer)

    def ioctl(self, operation, argument):
        if operation == 6:
            self._change(argument * BLOCK, self.blank)
        return len(self.memory) // BLOCK if operation == 4 else BLOCK if operation == 5 else 0

    def _change(self, start, content):
        if self.before_change:
            self.before_change(start, content)
        self.memory[start : start + len(content)] = content


def mount(flash, path, blank=False):
    if blank:
        vfs.VfsLfs2.mkfs(flash, progsize=256)
    vfs.mount(vfs.VfsLfs2(flash, progsize=256), path)
