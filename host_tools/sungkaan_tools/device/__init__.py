"""A Pico on a USB cable: finding it, talking to it, and installing MicroPython and the firmware."""
