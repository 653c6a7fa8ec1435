"""Lists the key bindings, and lets the user change them."""

import pygame

from game.support.errors import UserError
from game.ui.app import App
from game.ui.keys import KeyTable, chosen_keys, setting_name
from game.ui.parts.base import Hotkey
from game.ui.parts.lists import ListScreen

GROUPS = {
    "skating": "when you skate",
    "riding": "when you ride on the road",
    "viewing": "in races and replays",
    "two_players": "when two race at once",
    "replay": "in a replay",
    "study": "in a replay of the rink",
}
DESCRIPTIONS = {
    "view": "change the camera, or the road's panel",
    "thinking": "show what the agent weighs",
    "hold_wheel": "hold the wheel of the skater ahead",
    "arrow": "draw on the skater",
    "pen": "change what is drawn",
    "beside": "set a second race beside it",
    "in_step": "keep in step by clock or place",
    "phone": "film for a phone",
    "add_clip": "add to the playlist",
}
GAMEPAD = (
    "Gamepad: the pad or left stick chooses, A opens and B goes back. The shoulder buttons pick "
    "an action in the bar below, and Y does it. In a race A pushes, the right trigger is flat out, "
    "the left one glides, B brakes, the shoulders hold a wheel and lean, and Back leaves."
)


Binding = tuple[str, str, tuple[str, ...]]  # a group, an action, and its keys in config.yaml


class KeysScreen(ListScreen[Binding]):
    columns = (("WHERE", 0.0), ("ACTION", 0.3), ("KEY", 0.6))
    enter_caption, footer_height = "Change", 64
    about = GAMEPAD

    def __init__(self, app: App) -> None:
        super().__init__(app, "Keys")
        self.items = [
            (group, action, names)
            for group, bindings in app.config.keys
            for action, names in bindings
        ]
        self.awaiting_key = False

    def cells(self, binding: Binding) -> list[str]:
        group, action, _ = binding
        waiting = self.awaiting_key and binding == self.chosen_item
        key = "Press the new key, or Esc" if waiting else self.app.keys.label(action, 4)
        return [GROUPS[group], DESCRIPTIONS.get(action, action.replace("_", " ")), key]

    def pick(self, binding: Binding) -> None:
        self.awaiting_key = True

    def hotkeys(self) -> list[Hotkey]:
        keys = {setting_name(group, action): ",".join(names) for group, action, names in self.items}
        defaults = {name: (each, each) for name, each in keys.items()}
        return [Hotkey(pygame.K_DELETE, "Reset all keys", lambda: self._use(defaults))]

    def press(self, key: int) -> None:
        if not self.awaiting_key:
            super().press(key)
            return
        self.awaiting_key = False
        group, action, names = self.chosen_item
        if not (name := pygame.key.name(key)):
            raise UserError("That key has no name. Choose another.")
        self._use({setting_name(group, action): (",".join(names), name)})

    def _use(self, choices: dict[str, tuple[str, str]]) -> None:
        """Each choice pairs an action's keys in config.yaml with the keys that replace them."""
        app = self.app
        app.keys = KeyTable(chosen_keys(app.config.keys, app.preferences.including(choices)))
        app.remember(choices)
        app.lay_out()

    def escape(self) -> None:
        if self.awaiting_key:
            self.awaiting_key = False
        else:
            super().escape()
