"""The board as it was built: its sensors, and which wire goes where."""

from sungkaan.board import RING_LEDS, SENSOR_CHANNELS, Board
from sungkaan_sim.mpr121 import BARE_PIN_FF, FINGER_FF, Mpr121


class Pads:
    """The MPR121s with their pads on. A finger only ever changes a capacitance."""

    def __init__(self, board: Board) -> None:
        self._inputs = board.pad_inputs
        self.sensors = [Mpr121(seed) for seed in range(len(board.sensors))]
        for sensor_input in range(SENSOR_CHANNELS * len(self.sensors)):
            if sensor_input not in list(self._inputs):
                sensor, channel = divmod(sensor_input, SENSOR_CHANNELS)
                self.sensors[sensor].pad_ff[channel] = BARE_PIN_FF

    def locate(self, pad: int) -> tuple[Mpr121, int]:
        """The pad's sensor and channel."""
        return self.sensors[self._inputs[pad] // SENSOR_CHANNELS], self._inputs[pad] % SENSOR_CHANNELS

    def press(self, pad: int, finger_ff: int = FINGER_FF) -> None:
        sensor_input = self._inputs[pad]
        self.sensors[sensor_input // SENSOR_CHANNELS].finger_ff[sensor_input % SENSOR_CHANNELS] = finger_ff


def ring_colours(board: Board, frame: bytes, ring: int) -> list[tuple[int, int, int]]:
    """The (red, green, blue) that an onlooker sees at each hour of a ring, clockwise from its zero mark."""
    order = board.led_order
    red, green, blue = (order.index(colour) for colour in "RGB")
    anticlockwise, first_hour = divmod(board.ring_turns[ring], RING_LEDS)
    colours = []
    for hour in range(RING_LEDS):
        led = (first_hour - hour if anticlockwise else hour - first_hour) % RING_LEDS
        start = (ring * RING_LEDS + led) * len(order)
        colours.append((frame[start + red], frame[start + green], frame[start + blue]))
    return colours
