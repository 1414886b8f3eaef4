"""The strategy lessons, on the device."""

from seeno.application import strategy
from seeno.pocket.device.calls import Call


def lessons(call: Call) -> object:
    return strategy.course(call.asked("game") or "", call.asked("lesson"))
