"""All that a profile holds, to remove any of it."""

from functools import partial
from pathlib import Path

from game.athletes import store as profiles
from game.athletes.changes import Entry, entries_of, title_of, without
from game.athletes.profile import Profile
from game.athletes.summary import entry_words
from game.recordings.library import BIN
from game.ui.app import App
from game.ui.parts.lab.keeping import change_profile, confirm
from game.ui.parts.listing import ListScreen


class EntriesScreen(ListScreen):
    """It lies over the profile's own screen. Its last row is the whole profile."""

    columns = (("", 0.0), ("", 0.45))
    verb = "Remove"

    def __init__(self, app: App, path: Path) -> None:
        super().__init__(app, "Remove")
        self.path = path

    def lay_out(self) -> None:
        self.profile = profile = Profile.load(self.path)
        self.subtitle = profile.name
        self.entries = entries_of(profile)
        self.lines = [[title_of(entry), entry_words(profile, entry)] for entry in self.entries]
        self.lines.append(["the whole profile", ""])
        super().lay_out()

    @property
    def count(self) -> int:
        return len(self.lines)

    def cells(self, index: int) -> list[str]:
        return self.lines[index]

    def pick(self, index: int) -> None:
        question, yes = f"Remove {self.lines[index][0]}?", f"Yes, with a copy in the folder '{BIN}'"
        if index < len(self.entries):
            confirm(self.app, question, yes, partial(self.remove, self.entries[index]))
        else:
            confirm(self.app, question, yes, self.remove_all)

    def remove(self, entry: Entry) -> None:
        def change(profile: Profile) -> Profile:
            from game.athletes.body import refitted

            return refitted(without(profile, entry), self.app.config)

        change_profile(self.app, self.path, change)

    def remove_all(self) -> None:
        self.app.back()  # both while the file is there, since the profile's screen reads it
        self.app.back()
        profiles.remove(self.path)
        self.app.lay_out()
        self.app.tell(f"{self.profile.name}'s profile is moved to the folder '{BIN}'.")
