"""An emulated RP2040."""
