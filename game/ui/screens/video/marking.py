"""Lets the user time a race from a video, by marking the gun and each crossing of the line."""

from functools import partial
from pathlib import Path

import pygame

from game.rink.model import MAX_LANES
from game.season.sheet_import import Changes
from game.sport.words import clock_text, counted
from game.support.errors import UserError
from game.ui import draw, routes, style
from game.ui.app import App
from game.ui.parts.base import Hotkey
from game.ui.parts.dialogs import run_with_progress
from game.ui.parts.video_player import VideoPlayerScreen
from game.ui.views.marked_splits import draw_marked_splits
from game.ui.views.video_strip import GUN, Mark
from game.ui.widgets import Shortcut
from game.video.marks import MarkedRace, next_race
from game.video.records import Races, update_video_record
from game.video.saving import save_marked_race
from game.video.timing import SuspectMark, suspect_marks
from game.video.video import Video

LANES = {
    getattr(pygame, f"K_{pad}{lane}"): lane
    for lane in range(1, MAX_LANES + 1)
    for pad in ("", "KP")
}
GUN_MARGIN = 2.0  # s before a gun that count as part of its race
ADVICE_HEIGHT = 104  # px at 1280×720
ALIASES = {pygame.K_BACKSPACE: pygame.K_DELETE, pygame.K_KP_ENTER: pygame.K_RETURN}
ALL_MARKED = "Every crossing is marked. D names the skaters, and Enter makes the race."
HOW = "Press a lane's number as its skater crosses the line. Again nearby, it moves the mark."
HOW_IN_A_RELAY = "Press a lane's number as its team crosses the line, and with Shift at each push."


class MarkingScreen(VideoPlayerScreen):
    key_aliases = ALIASES

    def __init__(self, app: App, video: Video) -> None:
        self.races: Races = update_video_record(video)
        # A change is a race as it was before and after.
        self.undo_stack: list[tuple[MarkedRace | None, MarkedRace | None]] = []
        super().__init__(app, video, self.races[0].gun if self.races else 0.0)

    @property
    def race(self) -> MarkedRace | None:
        """The marked race that the current frame belongs to."""
        begun = [race for race in self.races if race.gun - GUN_MARGIN <= self.playback.time]
        return begun[-1] if begun else next(iter(self.races), None)

    def marked_race(self) -> MarkedRace:
        if self.race is None:
            raise UserError("Mark the gun first: go to its frame, and press G.")
        return self.race

    def marks(self) -> list[Mark]:
        crossings = [
            (each.time, each.lane)
            for race in self.races
            for each in (*race.crossings, *race.exchanges)
        ]
        return sorted([*((race.gun, GUN) for race in self.races), *crossings])

    def suspects(self) -> list[SuspectMark]:
        return suspect_marks(self.race, self.app.config.track) if self.race else []

    def hotkeys(self) -> list[Hotkey]:
        return [
            Hotkey(pygame.K_g, "The gun", self.mark_gun),
            Hotkey(pygame.K_d, "Distance, names", self.ask_facts),
            Hotkey(pygame.K_RETURN, "Make the race", self.make_race),
            Hotkey(pygame.K_UP, "The mark before", partial(self.go_to_mark, -1)),
            Hotkey(pygame.K_DOWN, "The next mark", partial(self.go_to_mark, 1)),
            Hotkey(pygame.K_TAB, "Where a mark is missing", self.go_to_doubt),
            Hotkey(pygame.K_DELETE, "Erase this frame's marks", self.erase),
            Hotkey(pygame.K_z, "Undo", self.undo),
            Hotkey(pygame.K_n, "The gun of another race", self.begin_race),
        ]

    def shortcuts(self) -> list[Shortcut]:
        shortcuts = super().shortcuts()
        return [*self.playback_shortcuts(), *shortcuts[:3], shortcuts[7], *self.help_and_back()]

    def key_groups(self) -> dict[str, list[Shortcut]]:
        lanes = sorted(set(LANES.values()))
        crossings: list[Shortcut] = [
            (f"{n}  Lane {n} crosses", partial(self.mark_crossing, n)) for n in lanes
        ]
        crossings.append(("Shift 1  Lane 1 exchanges, and so on", partial(self.mark_exchange, 1)))
        shortcuts = {"Marks": super().shortcuts()[:-1], "Skaters": crossings}
        return super().key_groups() | shortcuts

    def handle(self, event: pygame.Event) -> None:
        is_relay = event.type == pygame.KEYDOWN and self.race and self.race.relay
        if is_relay and event.key in LANES and event.mod & pygame.KMOD_SHIFT:
            self.mark_exchange(LANES[event.key])
        else:
            super().handle(event)

    def press(self, key: int) -> None:
        if key in LANES:
            self.mark_crossing(LANES[key])
        else:
            super().press(key)

    def _store(self, old: MarkedRace | None, new: MarkedRace | None) -> None:
        def change(races: Races) -> Races:
            others = (race for race in races if old is None or race.title != old.title)
            return (*others, *([new] if new else []))

        self.races = update_video_record(self.video, change)

    def change(self, old: MarkedRace | None, new: MarkedRace | None) -> None:
        if old != new:
            self._store(old, new)
            self.undo_stack.append((old, new))

    def undo(self) -> None:
        if not self.undo_stack:
            raise UserError("There is nothing to undo.")
        old, new = self.undo_stack[-1]
        self._store(new, old)
        self.undo_stack.pop()
        self.app.notify("Undone.")

    def mark_gun(self) -> None:
        """Move this race's gun to the current frame. After its last crossing, start a new race."""
        race, time = self.race, self.frame_time
        if race and race.crossings and race.crossings[0].time <= time <= race.end:
            raise UserError("This is within a race. Its gun comes before its first crossing.")
        if race is None or (race.crossings and time > race.end):
            self.begin_race()
        else:
            self.change(race, race.with_changes(gun=time))

    def begin_race(self) -> None:
        time = self.frame_time
        if any(race.gun - GUN_MARGIN <= time <= race.end + GUN_MARGIN for race in self.races):
            raise UserError("This is within a race that is marked already.")
        taken = [*self.races, *filter(None, (old for old, _ in self.undo_stack))]
        self.change(None, next_race(self.video, taken, time, self.app.config.race.distance))

    def mark_crossing(self, lane: int) -> None:
        race, time = self.marked_race(), self.frame_time
        if time <= race.gun:
            raise UserError("Nobody crosses the line before the gun.")
        self.change(race, race.crossed(lane, time))
        if (moved := race.near(lane, time)) and moved.time != time:
            self.app.notify(f"Moved lane {lane}'s mark by {time - moved.time:+.2f} s. Z undoes it.")

    def mark_exchange(self, lane: int) -> None:
        race, time = self.marked_race(), self.frame_time
        if time <= race.gun:
            raise UserError("Nobody exchanges before the gun.")
        self.change(race, changed := race.exchanged(lane, time))
        count = sum(each.lane == lane for each in changed.exchanges)
        self.app.notify(f"Lane {lane} has {counted(count, 'exchange')} marked.")

    def erase(self) -> None:
        race, frame = self.marked_race(), self.video.frame_at(self.frame_time)
        others = {
            kind: [each for each in getattr(race, kind) if self.video.frame_at(each.time) != frame]
            for kind in ("crossings", "exchanges")
        }
        if (erased := race.with_changes(**others)) != race:
            self.change(race, erased)
        elif self.video.frame_at(race.gun) != frame:
            raise UserError("This frame has no mark. ↑ and ↓ go from one to the next.")
        elif race.crossings:
            raise UserError("This gun has crossings. To move it, press G on another frame.")
        else:
            self.change(race, None)

    def go_to_mark(self, direction: int) -> None:
        times = [time for time, _ in self.marks() if direction * (time - self.frame_time) > 1e-3]
        if times:
            self.pause_at(times[0 if direction > 0 else -1])

    def go_to_doubt(self) -> None:
        if not (suspects := sorted(self.suspects(), key=lambda suspect: suspect.is_plausible)):
            self.app.notify("No mark is missing.")
        else:
            self.pause_at(suspects[0].time)

    def ask_facts(self) -> None:
        race = self.marked_race()

        def change(new: MarkedRace) -> None:
            self.change(next(each for each in self.races if each.title == new.title), new)

        self.push(routes.video_race(self.app, race, change))

    def make_race(self) -> None:
        app, race = self.app, self.marked_race()

        def done(filed: tuple[Path, Changes]) -> None:
            path, changes = filed
            app.push(routes.file(app, path))
            if changes.questions:
                app.notify("The race is in the season, with a question under Season, To settle.")
            elif changes.added:
                app.notify("The race is in the season.")
            elif changes.corrected:
                app.notify("The season had this race, and now has these marks for it.")
            else:
                app.notify("The season has this race already.")

        work = partial(save_marked_race, race, self.video, app.config)
        run_with_progress(app, "Rebuilding the race", work, done)

    def draw_panel(self, surface: pygame.Surface, area: pygame.Rect) -> None:
        unit, race = self.app.unit, self.race
        if race is None:
            draw.paragraphs(surface, self.gun_instructions("G."), 19 * unit, area)
            return
        number = f"Race {self.races.index(race) + 1} · " if len(self.races) > 1 else ""
        place = area.left, area.top / 2
        draw.text(surface, f"{number}{race.distance} m", 20 * unit, bold=True, midleft=place)
        elapsed = self.frame_time - race.gun
        since = f"race clock {clock_text(elapsed, 2)}" if elapsed >= 0 else "before the gun"
        draw.text(surface, since, 17 * unit, style.MUTED, midright=(area.right, place[1]))
        suspects, table = self.suspects(), area.move_to(height=area.height - ADVICE_HEIGHT * unit)
        crossings = len(self.app.config.track.line_crossings(race.distance))
        draw_marked_splits(surface, table, unit, race, crossings, suspects)
        advice, colour = self._advice(race, suspects)
        below = area.move_to(top=table.bottom + 4 * unit, height=(ADVICE_HEIGHT - 4) * unit)
        draw.paragraphs(surface, [advice], 16 * unit, below, colour)

    def _advice(self, race: MarkedRace, suspects: list[SuspectMark]) -> tuple[str, style.Colour]:
        overdue = (d for d in suspects if not d.is_next or d.time + GUN_MARGIN < self.playback.time)
        if suspect := next(overdue, None):
            return f"{suspect.words}. Tab goes there.", style.ALARM
        if race.crossings and not suspects:
            return ALL_MARKED, style.GOOD
        return HOW_IN_A_RELAY if race.relay else HOW, style.TEXT
