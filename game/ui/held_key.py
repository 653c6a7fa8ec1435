"""Tracks the held key, since pygame's events do not say whether they are repeats."""

import pygame


class HeldKey:
    """Only the key that was pressed last repeats, so only that one is tracked."""

    def __init__(self) -> None:
        self._key: int | None = None
        self._pressed_on: object = None  # the screen that was on top when it was pressed

    def repeats(self, event: pygame.Event) -> bool:
        return bool(event.type == pygame.KEYDOWN and event.key == self._key)

    def is_from_other_screen(self, event: pygame.Event, screen: object) -> bool:
        """Return whether the event comes from a key that is still held from another screen."""
        types_letter = event.type == pygame.TEXTINPUT and self._key is not None
        return (self.repeats(event) or types_letter) and screen is not self._pressed_on

    def track(self, event: pygame.Event, screen: object) -> None:
        if event.type == pygame.KEYDOWN and event.key != self._key:
            self._key, self._pressed_on = event.key, screen
        elif event.type == pygame.KEYUP and event.key == self._key:
            self._key = self._pressed_on = None
