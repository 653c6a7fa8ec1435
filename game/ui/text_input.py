"""Turns the system's text input on only for a text box. Left on, as SDL has it, a Korean or
Chinese input method takes the letter keys for itself."""

import pygame


class TextInput:
    def __init__(self) -> None:
        pygame.key.stop_text_input()
        self._box: pygame.Rect | None = None

    def send_to(self, box: pygame.Rect | None) -> None:
        """The input method lists its candidates beside `box`."""
        if box is not None:
            if self._box is None:
                pygame.key.start_text_input()
            pygame.key.set_text_input_rect(box)
        elif self._box is not None:
            pygame.key.stop_text_input()
        self._box = box
