"""The Pico's 40-pin header (Pico data sheet, section 2). The Pico W and Pico 2 have the same one."""

# What each physical pin carries, from pin 1.
HEADER = (
    *("GP0", "GP1", "GND", "GP2", "GP3", "GP4", "GP5", "GND", "GP6", "GP7"),
    *("GP8", "GP9", "GND", "GP10", "GP11", "GP12", "GP13", "GND", "GP14", "GP15"),
    *("GP16", "GP17", "GND", "GP18", "GP19", "GP20", "GP21", "GND", "GP22", "RUN"),
    *("GP26", "GP27", "GND", "GP28", "VREF", "3V3", "3V3_EN", "GND", "VSYS", "VBUS"),
)
GPIOS = tuple(int(signal[2:]) for signal in HEADER if signal.startswith("GP"))


def physical_pin(signal: str) -> int:
    return HEADER.index(signal) + 1


def i2c_gpios(i2c: int, line: str) -> list[int]:
    """The GPIOs that can be this bus's "sda" or "scl": the four functions repeat along the chip."""
    return [gpio for gpio in GPIOS if gpio % 4 == 2 * i2c + (line == "scl")]
