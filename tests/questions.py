"""Asks a rig over its serial port."""

from sungkaan_sim.web.asker import Asker


def ask(rig, question, asker=None):
    asker = asker or Asker()
    port = rig.pico.serial
    port.open()
    asker.ask(question)
    for _ in range(200):
        port.send(asker.take_outgoing())
        rig.run(8)
        if (answer := asker.hear(port.receive())) is not None:
            return answer
    raise AssertionError("no answer")
