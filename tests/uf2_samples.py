"""UF2 files for tests."""

import struct

RP2040, ABSOLUTE, RP2350, RISCV = 0xE48BFF56, 0xE48BFF57, 0xE48BFF59, 0xE48BFF5A
PROGRAM = b"MicroPython".ljust(256, b"a") + b"b" * 256 + b"c" * 256


def image(family, program=PROGRAM, address=0x10000000):
    total = len(program) // 256
    return b"".join(
        struct.pack("<8I", 0x0A324655, 0x9E5D5157, 0x2000, address + 256 * number, 256, number, total, family)
        + program[256 * number :][:256].ljust(476, b"\0")
        + struct.pack("<I", 0x0AB16F30)
        for number in range(total)
    )
