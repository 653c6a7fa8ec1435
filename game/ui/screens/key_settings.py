"""The keys, and a way to change them."""

import pygame

from game.support.errors import UserError
from game.ui.app import App
from game.ui.keys import KeyTable, chosen_keys, setting_name
from game.ui.parts.base import Action
from game.ui.parts.listing import ListScreen

GROUPS = {"skating": "in your seat", "riding": "on the road", "viewing": "in races and replays"}
GROUPS |= {
    "two_players": "when two race at once",
    "replay": "in a replay",
    "study": "in a replay of the rink",
}
JOBS = {
    "view": "change the camera, or the road's panel",
    "arrow": "draw on the skater",
    "pen": "change what is drawn",
    "beside": "set a second race beside it",
    "in_step": "keep in step by clock or place",
    "add_clip": "add to the playlist",
}
GAMEPAD = (
    "Gamepad: the pad or left stick chooses, A opens and B goes back. The shoulders choose along "
    "this bar, and Y presses. In a race A pushes, the right trigger is flat out, the left glides, "
    "B brakes, Start pauses and Back leaves."
)


Binding = tuple[str, str, tuple[str, ...]]  # a group, a command, and its keys in config.yaml


class KeysScreen(ListScreen[Binding]):
    columns = (("WHERE", 0.0), ("TO", 0.3), ("KEY", 0.6))
    verb, foot = "Change", 64

    def __init__(self, app: App) -> None:
        super().__init__(app, "Keys")
        self.items = [(group, job, names) for group, own in app.config.keys for job, names in own]
        self.listening = False

    def cells(self, binding: Binding) -> list[str]:
        group, job, _ = binding
        waiting = self.listening and binding == self.chosen_item
        key = "Press the new key, or Esc" if waiting else self.app.keys.label(job, 4)
        return [GROUPS[group], JOBS.get(job, job.replace("_", " ")), key]

    def details(self, binding: Binding) -> str:
        return GAMEPAD

    def pick(self, binding: Binding) -> None:
        self.listening = True

    def actions(self) -> list[Action]:
        keys = {setting_name(group, job): ",".join(names) for group, job, names in self.items}
        usual = {name: (each, each) for name, each in keys.items()}
        return [Action(pygame.K_DELETE, "All as in the settings", lambda: self._use(usual))]

    def press(self, key: int) -> None:
        if not self.listening:
            super().press(key)
            return
        self.listening = False
        group, job, names = self.chosen_item
        if not (name := pygame.key.name(key)):
            raise UserError("That key has no name. Choose another.")
        self._use({setting_name(group, job): (",".join(names), name)})

    def _use(self, choices: dict[str, tuple[str, str]]) -> None:
        app = self.app
        app.keys = KeyTable(chosen_keys(app.config.keys, app.preferences.including(choices)))
        app.remember(choices)
        app.lay_out()

    def escape(self) -> None:
        if self.listening:
            self.listening = False
        else:
            super().escape()
