"""Lists everything in a profile, so that the user can remove an entry."""

from functools import partial
from pathlib import Path

from game.athletes import store as profiles
from game.athletes.changes import Entry, entries_of, entry_title, without_entry
from game.athletes.profile import Profile
from game.athletes.summary import entry_words
from game.recordings.library import BIN
from game.ui.app import App
from game.ui.parts.lab.profiles import change_profile, confirm
from game.ui.parts.lists import CommandListScreen, Line


class EntriesScreen(CommandListScreen):
    """This screen is opened from the profile's. Its last row removes the whole profile."""

    columns = (("", 0.0), ("", 0.45))
    enter_caption = "Remove"

    def __init__(self, app: App, path: Path) -> None:
        super().__init__(app, "Remove")
        self.path = path

    def lay_out(self) -> None:
        self.profile = profile = Profile.load(self.path)
        self.subtitle = profile.name
        rows = [
            (entry_title(entry), entry_words(profile, entry), partial(self.remove, entry))
            for entry in entries_of(profile)
        ]
        self.items = [*rows, ("the whole profile", "", self.remove_all)]
        super().lay_out()

    def pick(self, line: Line) -> None:
        title, _, remove = line
        confirm(self.app, f"Remove {title}?", f"Yes, with a copy in the folder '{BIN}'", remove)

    def remove(self, entry: Entry) -> None:
        def change(profile: Profile) -> Profile:
            from game.athletes.body import with_fitted_body

            return with_fitted_body(without_entry(profile, entry), self.app.config)

        change_profile(self.app, self.path, change)

    def remove_all(self) -> None:
        self.app.back()  # Leave both screens first, since the profile's screen reads the file.
        self.app.back()
        profiles.remove(self.path)
        self.app.lay_out()
        self.app.notify(f"{self.profile.name}'s profile is moved to the folder '{BIN}'.")
