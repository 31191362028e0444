"""The wiring as lists, to tick off at the bench."""

from sungkaan_tools.hardware import circuit
from sungkaan_tools.hardware.plan import Plan
from sungkaan_tools.hardware.tables import csv_table, markdown_page, markdown_table, plain
from sungkaan_tools.layout.model import Layout

_PAD_HEADING = ("Ring", "Pad", "Role", "Sensor", "I2C", "Address", "Channel", "Wire (mm)")


def pad_csv(plan: Plan) -> bytes:
    return csv_table(_PAD_HEADING, _pad_rows(plan))


def wiring_page(plan: Plan) -> bytes:
    layout = plan.layout
    heading = ("From", "To")
    return markdown_page(
        f"# Wiring: {plain(layout.name)}",
        "![The circuit](wiring.svg)",
        "![The wires, from below](underside.svg)",
        "## Power",
        markdown_table(heading, _power(layout)),
        "## LEDs",
        markdown_table(heading, _leds(plan)),
        "## Sensors and jumpers",
        markdown_table(heading, _controls(layout)),
        "## Pads",
        "Rings are numbered along the LED chain. Wire lengths include slack.",
        markdown_table(_PAD_HEADING, _pad_rows(plan)),
    )


def _pad_rows(plan: Plan) -> list[tuple[object, ...]]:
    return [
        (
            place if pad.has_ring else "",
            pad.name,
            pad.role,
            pad.sensor.name,
            pad.sensor.i2c,
            f"0x{pad.sensor.address:X}",
            pad.channel,
            plan.pad_wire_mm(pad),
        )
        for place, pad in enumerate(plan.layout.pads, 1)
    ]


def _power(layout: Layout) -> list[tuple[str, str]]:
    either = layout.supply == "usb"
    rows = [
        ("J1 centre (+5 V)", "F1"),
        ("F1, other end", f"C1 plus, D1 anode, {'JP1 pin 1' if either else 'LED 5V'}"),
        ("D1 cathode (band)", f"Pico {circuit.pin('VSYS')}"),
        (f"Pico GND (pin {circuit.ground_near('VSYS')})", "J1 sleeve, C1 minus (stripe), LED ground"),
    ]
    if either:
        rows += [
            (f"Pico {circuit.pin('VBUS')}", "F2"),
            ("F2, other end", "JP1 pin 3"),
            ("JP1 pin 2", "LED 5V"),
        ]
    return rows


def _leds(plan: Plan) -> list[tuple[str, str]]:
    layout = plan.layout
    return [
        (f"Pico {circuit.pin(layout.led_pin)}", "U1 pin 2, and through R2 to ground"),
        ("U1 pin 3", "through R1 to IN of ring 1"),
        ("LED 5V", "U1 pins 14, 4, 10 and 13, and through C2 to ground"),
        ("LED ground", "U1 pins 7, 1, 5, 9 and 12"),
        ("OUT, 5 V and ground of each ring", "IN, 5 V and ground of the next"),
        *(
            ("LED 5V and LED ground", f"ring {layout.rings.index(ring) + 1} ({ring.name})")
            for ring in plan.fed_rings()
        ),
    ]


def _controls(layout: Layout) -> list[tuple[str, str]]:
    rows = [(f"Pico {circuit.pin('3V3')}", "3V3 (VCC or Vin) of every sensor")]
    for bus in layout.buses:
        names = ", ".join(sensor.name for sensor in layout.sensors if sensor.i2c == bus.i2c)
        rows += [
            (f"Pico GND (pin {circuit.ground_near(bus.sda_pin)})", f"GND of {names}"),
            (f"Pico {circuit.pin(bus.sda_pin)}", f"SDA of {names}"),
            (f"Pico {circuit.pin(bus.scl_pin)}", f"SCL of {names}"),
        ]
    for sensor in layout.sensors:
        rows.append((f"ADDR of {sensor.name}", f"its own {sensor.address_strap}, for 0x{sensor.address:X}"))
    for reference, purpose, gpio in circuit.jumpers(layout):
        to = f"through {reference} ({purpose}) to GND (pin {circuit.ground_near(gpio)})"
        rows.append((f"Pico {circuit.pin(gpio)}", to))
    return rows
