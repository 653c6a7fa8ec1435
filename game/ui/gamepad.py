"""Turns a gamepad's buttons, triggers and left stick into presses and releases."""

from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

import pygame

if TYPE_CHECKING:
    from pygame._sdl2.controller import Controller

DOWN, UP = 0.5, 0.35  # fractions of an axis' travel at which it is pressed, and released
TRAVEL = 32767
BUTTONS = {
    pygame.CONTROLLER_BUTTON_A: "a",
    pygame.CONTROLLER_BUTTON_B: "b",
    pygame.CONTROLLER_BUTTON_X: "x",
    pygame.CONTROLLER_BUTTON_Y: "y",
    pygame.CONTROLLER_BUTTON_BACK: "back",
    pygame.CONTROLLER_BUTTON_START: "start",
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: "left shoulder",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "right shoulder",
    pygame.CONTROLLER_BUTTON_DPAD_UP: "up",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "down",
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "left",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "right",
}
AXES = {  # the name of the control in each direction of an axis
    pygame.CONTROLLER_AXIS_LEFTX: {-1: "left", 1: "right"},
    pygame.CONTROLLER_AXIS_LEFTY: {-1: "up", 1: "down"},
    pygame.CONTROLLER_AXIS_TRIGGERLEFT: {1: "left trigger"},
    pygame.CONTROLLER_AXIS_TRIGGERRIGHT: {1: "right trigger"},
}
MENU_KEYS = {"a": pygame.K_RETURN, "b": pygame.K_ESCAPE, "back": pygame.K_ESCAPE}
MENU_KEYS |= {
    "up": pygame.K_UP,
    "down": pygame.K_DOWN,
    "left": pygame.K_LEFT,
    "right": pygame.K_RIGHT,
}


class Press(NamedTuple):
    pad: int  # SDL's instance id
    control: str
    down: bool


def _open_pads() -> "dict[int, Controller]":
    """Open every gamepad, by its instance id. pygame offers them only in a private module. If a
    later version drops that module, there are no gamepads but everything else works."""
    with suppress(ImportError, AttributeError, RuntimeError):  # pygame.error is a RuntimeError.
        from pygame._sdl2 import controller

        controller.init()
        pads = filter(controller.is_controller, range(controller.get_count()))
        return {
            pad.as_joystick().get_instance_id(): pad for pad in map(controller.Controller, pads)
        }
    return {}


class Gamepads:
    def __init__(self) -> None:
        self._open = _open_pads()
        self._known = set(self._open)
        self._down: set[tuple[int, str, str]] = set()  # pad, control, and "button" or "axis"

    def is_latest(self, pad: int) -> bool:
        """Return whether this pad was the last to be plugged in."""
        return pad == max(self._known)

    def presses(self, event: pygame.Event) -> list[Press]:
        before, pad = {each[:2] for each in self._down}, getattr(event, "instance_id", 0)
        if event.type in (pygame.CONTROLLERDEVICEADDED, pygame.CONTROLLERDEVICEREMOVED):
            self._open, self._down = _open_pads(), set()
            self._known = set(self._open)
        elif event.type == pygame.CONTROLLERBUTTONDOWN and event.button in BUTTONS:
            self._down.add((pad, BUTTONS[event.button], "button"))
        elif event.type == pygame.CONTROLLERBUTTONUP:
            self._down.discard((pad, BUTTONS.get(event.button, ""), "button"))
        elif event.type == pygame.CONTROLLERAXISMOTION:
            for way, control in AXES.get(event.axis, {}).items():
                if way * event.value > DOWN * TRAVEL:
                    self._down.add((pad, control, "axis"))
                elif way * event.value < UP * TRAVEL:
                    self._down.discard((pad, control, "axis"))
        now = {each[:2] for each in self._down}
        self._known |= {pad for pad, _ in now}
        return [Press(*each, each in now) for each in sorted(before ^ now)]
