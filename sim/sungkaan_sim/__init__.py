"""The board on a desktop: stand-ins under the firmware, models of its chips, and a web page.

All but `web` also runs on MicroPython's unix port.
"""
