"""Turns the system's text input on only while a text box is shown. SDL leaves it on by default, and
then a Korean or Chinese input method swallows the letter keys."""

import pygame


class TextInput:
    def __init__(self) -> None:
        pygame.key.stop_text_input()
        self._box: pygame.Rect | None = None

    def send_to(self, box: pygame.Rect | None) -> None:
        """Turn text input on for `box`, beside which candidates appear, or off if it is None."""
        if box is not None:
            if self._box is None:
                pygame.key.start_text_input()
            pygame.key.set_text_input_rect(box)
        elif self._box is not None:
            pygame.key.stop_text_input()
        self._box = box
