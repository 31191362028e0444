"""The LED chain, the touch sensors, the serial port and the files."""
