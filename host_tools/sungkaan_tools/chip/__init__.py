"""The shipped firmware on an emulated RP2040. docs/testing.md says what the emulator leaves out."""

from sungkaan_tools.chip.board import ChipBoard, open_board

__all__ = ["ChipBoard", "open_board"]
