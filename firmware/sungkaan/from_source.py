"""Starts firmware that was copied as source, which the board must compile for itself."""

import sys

from sungkaan.loader import is_short_of_memory

# Before this, the board's own compiler corrupts the index of a viper pointer, and says nothing.
_OLDEST_COMPILER = (1, 28)


def main() -> None:
    """Or, if the board cannot compile it, one line that says what to do."""
    cause = "it has too little memory"
    if tuple(sys.implementation.version[:2]) < _OLDEST_COMPILER:
        cause = "its MicroPython is older than 1.28"
    elif not is_short_of_memory():
        try:
            from sungkaan import app
        except MemoryError:
            pass
        else:
            app.main(small_tables=True)  # compiling the search needs the room of the large ones
            return
    print("This board cannot compile Sungkaan, as " + cause + ". Install it with 'sungkaan flash'.")
