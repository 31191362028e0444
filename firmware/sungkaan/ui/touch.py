"""Decides which contacts are taps. A sleeve, a stuck pad or a failed sensor makes none."""

from sungkaan.compat import const

TYPE_CHECKING = const(False)  # its own, so that the compiler drops what it guards
if TYPE_CHECKING:
    from typing import Protocol

    class Listener(Protocol):
        def pressed(self, pad: int) -> bool:
            """Whether this contact may become a tap."""

        # A listener may also have `uses(pad) -> bool`. A pad that it does not use never hinders the others.

        def may_overlap(self, pad: int, other: int) -> bool: ...

        def tapped(self, pad: int, alone: bool) -> None: ...

        def refuse(self, pad: int) -> None: ...


NO_PAD = const(255)
STUCK_MS = const(6000)
_RESTING_MS = const(1000)
_QUIET_MS = const(250)  # longer than the gap in a double tap

_UP = const(0)
_FINGER = const(1)  # will be a tap when it lifts
_RESTING = const(2)  # was down alone for a while: perhaps stuck, so it must not block the other pads
_SLEEVE = const(3)
_IGNORED = const(4)
_ASIDE = const(5)  # on a pad that is not in use: a hand may lie there while others play


class Touches:
    def __init__(
        self, pad_inputs: bytes, inputs: int, listener: "Listener", stuck_ms: int = STUCK_MS
    ) -> None:
        self._listener = listener
        self._uses = getattr(listener, "uses", lambda pad: True)
        self._inputs = inputs
        self.rewire(pad_inputs, stuck_ms)

    def rewire(self, pad_inputs: bytes, stuck_ms: int = STUCK_MS) -> None:
        """Contacts that are down now will make no tap."""
        self._stuck_ms = stuck_ms
        self._pad_of = bytearray(bytes((NO_PAD,)) * self._inputs)
        for pad, sensor_input in enumerate(pad_inputs):
            self._pad_of[sensor_input] = pad
        self._states = bytearray(len(pad_inputs))
        self._tally = [len(pad_inputs), 0, 0, 0, 0, 0]  # how many pads are in each state
        self._overlapped = False
        self._held_ms = 0  # since no pad was down
        self._quiet_in_ms = 0
        self.since_press_ms = 0
        self.fingers = bytearray((NO_PAD, NO_PAD))

    def update(self, elapsed_ms: int) -> None:
        if self._tally[_UP] == len(self._states):
            self._held_ms = 0
        else:
            self._held_ms += elapsed_ms
            self.since_press_ms += elapsed_ms
        if self._quiet_in_ms > 0:
            self._quiet_in_ms -= elapsed_ms

    def is_quiet(self) -> bool:
        """Whether a pause is unlikely to swallow a tap: no finger is down, or has just lifted."""
        return self._quiet_in_ms <= 0 and not self._tally[_FINGER]

    def is_alone(self) -> bool:
        """Whether one finger is down, which came down when no other was."""
        return self._tally[_FINGER] == 1 and not self._overlapped

    def is_stuck(self) -> bool:
        if self._held_ms < self._stuck_ms:
            return False
        if self._is_only_aside():  # it is in nobody's way, and recalibrating could swallow a brief tap
            self._held_ms = 0
            return False
        return self.since_press_ms >= self._stuck_ms or not self._tally[_FINGER]

    def report(self, sensor_input: int, down: bool | None) -> None:
        """`down` is None for a contact that ended because its sensor failed or was recalibrated."""
        pad = self._pad_of[sensor_input]
        if pad == NO_PAD:
            return
        if down:
            self._press(pad)
            return
        state = self._states[pad]
        self._set(pad, _UP)
        if down is None:
            return
        if state == _FINGER and self._tally[_RESTING] and self.since_press_ms >= _RESTING_MS:
            state = _SLEEVE  # beside a pad that may be stuck, only a brief touch is a finger
        if state == _FINGER:
            self._listener.tapped(pad, not self._overlapped)
        elif state == _SLEEVE:
            self._listener.refuse(pad)
        elif state == _RESTING:
            self._demote_fingers(_SLEEVE)  # it was not stuck after all

    def _press(self, pad: int) -> None:
        tally = self._tally
        welcome = self._listener.pressed(pad)
        alone = tally[_UP] == len(self._states)
        if not self._uses(pad) and not (alone and welcome):
            self._set(pad, _ASIDE)
            return
        if not alone:
            self._set_unused_aside()
        self._overlapped = tally[_UP] + tally[_ASIDE] < len(self._states)
        state = _FINGER
        if not welcome or tally[_IGNORED]:
            state = _IGNORED
        elif tally[_SLEEVE] or tally[_FINGER] > 1 or (tally[_FINGER] and tally[_RESTING]):
            state = _SLEEVE
        elif tally[_FINGER] and not self._listener.may_overlap(pad, min(self.fingers[0], self.fingers[1])):
            if self.since_press_ms >= _RESTING_MS:
                self._demote_fingers(_RESTING)
            else:
                state = _SLEEVE
        if state != _FINGER:
            self._demote_fingers(state)
        self._set(pad, state)
        self.since_press_ms = 0

    def _is_only_aside(self) -> bool:
        """Whether all that is down, but for a passing finger, lies on pads that are still unused."""
        passing = self._tally[_FINGER] if self.since_press_ms < self._stuck_ms else 0
        resting = len(self._states) - self._tally[_UP] - passing
        for pad in range(len(self._states)):
            if self._states[pad] == _ASIDE and not self._uses(pad):
                resting -= 1
        return resting == 0 and self._tally[_ASIDE] > 0

    def _set_unused_aside(self) -> None:
        for pad in range(len(self._states)):
            if self._states[pad] != _UP and not self._uses(pad):
                self._set(pad, _ASIDE)

    def _demote_fingers(self, state: int) -> None:
        for slot in range(2):
            if self.fingers[slot] != NO_PAD:
                self._set(self.fingers[slot], state)

    def _set(self, pad: int, state: int) -> None:
        fingers = self.fingers
        if self._states[pad] == _FINGER:
            fingers[fingers[0] != pad] = NO_PAD
            self._quiet_in_ms = _QUIET_MS
        if state == _FINGER:
            fingers[fingers[0] != NO_PAD] = pad
        self._tally[self._states[pad]] -= 1
        self._tally[state] += 1
        self._states[pad] = state
