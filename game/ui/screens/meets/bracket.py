"""Shows a meet's bracket with the selected race beside it, and runs its races."""

from collections.abc import Callable
from functools import partial

import pygame

from game.meets.folder import MeetFolder
from game.meets.meet import Meet, Slot
from game.meets.relay import MeetRelay
from game.meets.words import player_status
from game.sport.relay import TEAM_SIZE
from game.support.parallel import Progress
from game.ui import draw, routes, style
from game.ui.app import App
from game.ui.parts.base import ENTER, BaseScreen, Hotkey, is_left_click
from game.ui.parts.dialogs import ask_question, run_with_progress
from game.ui.views.bracket import Bracket
from game.ui.views.start_card import draw_start_card
from game.ui.widgets import Command, Shortcut

SIDE, TOP, CARD = 20, 76, 420  # px at 1280×720
STEPS = {
    pygame.K_UP: (0, -1),
    pygame.K_DOWN: (0, 1),
    pygame.K_LEFT: (-1, 0),
    pygame.K_RIGHT: (1, 0),
}


class BracketScreen(BaseScreen):
    repeats_keys = notices_on_top = True
    escape_caption = "Leave; it is saved"
    in_a_career = False

    def __init__(self, app: App, folder: MeetFolder) -> None:
        super().__init__(app)
        self.folder, self.meet = folder, folder.meet
        self.chosen = self._next_race()
        self._pending_podium: int | None = None  # the index of an event that has just ended

    def _next_race(self) -> Slot:
        """Return a player's race in this round, or else the next race, or else the last one."""
        waiting = self.meet.waiting()
        return [*filter(self.meet.is_played, waiting), *waiting, *reversed([*self.meet.slots()])][0]

    def lay_out(self) -> None:
        before, self.meet = self.meet, self.folder.meet
        if self.meet is not before:
            self.chosen = self._next_race()
            for n, (then, now) in enumerate(zip(before.events, self.meet.events, strict=True)):
                if now.is_over and not then.is_over:
                    self._pending_podium = n
        stage, unit = self.app.stage, self.app.unit
        area = stage.inflate(-2 * SIDE * unit, -(TOP + 6) * unit).move_to(top=TOP * unit)
        self._card = area.move_to(width=CARD * unit).move_to(right=area.right)
        area.width -= round((CARD + SIDE) * unit)
        self._bracket = Bracket(self.meet, self.chosen.event, area, unit)

    def update(self, seconds: float) -> None:
        if self.meet is not self.folder.meet:
            self.app.lay_out()
        if self._pending_podium is not None:
            event, self._pending_podium = self._pending_podium, None
            podium = routes.podium(self.app, self.meet, event)
            (self.app.replace if self.in_a_career else self.push)(podium)

    @property
    def _skippable(self) -> list[Slot]:
        return [slot for slot in self.meet.waiting() if not self.meet.is_played(slot)]

    def _enter_caption(self) -> str:
        if self.meet.race_at(self.chosen).results:
            return "Replay"
        if self.chosen not in self.meet.waiting():
            return "To the next race"
        return "Race" if self.meet.is_played(self.chosen) else "Watch"

    def shortcuts(self) -> list[Shortcut]:
        return [*self.menu_shortcuts(self._enter_caption(), "← → ↑ ↓"), *super().shortcuts()]

    def hotkeys(self) -> list[Hotkey]:
        hotkeys, meet = [], self.meet
        if self._skippable:
            hotkeys.append(Hotkey(pygame.K_s, "Skip the others", self.skip_round))
        if meet.waiting() and not any(map(meet.is_played, meet.waiting())):
            hotkeys.append(Hotkey(pygame.K_f, "Skip ahead", self.skip_ahead))
        if self.chosen in meet.waiting() and meet.is_played(self.chosen):
            hotkeys.append(Hotkey(pygame.K_g, "Give it to the agent", self.let_agent_skate))
        if meet.events[self.chosen.event].is_over:
            podium = partial(routes.podium, self.app, meet, self.chosen.event)
            hotkeys.append(Hotkey(pygame.K_p, "Podium and ranking", lambda: self.push(podium())))
        if len(meet.events) > 1:
            hotkeys.append(Hotkey(pygame.K_TAB, "Next distance", self.next_distance))
        if len(meet.skaters) >= 2 * TEAM_SIZE and not self.in_a_career:
            hotkeys.append(Hotkey(pygame.K_r, "Relay", self.skate_relay))
        return hotkeys

    def skate_relay(self) -> None:
        start = MeetRelay.of(self.meet)
        start.check(self.app.config)
        self.push(routes.race(self.app, start))

    def press(self, key: int) -> None:
        if key in ENTER:
            self.open_chosen()
        elif key in STEPS:
            self._move(*STEPS[key])
        else:
            super().press(key)

    def handle(self, event: pygame.Event) -> None:
        slot = self._bracket.slot_at(event.pos) if is_left_click(event) else None
        if slot == self.chosen:
            self.open_chosen()
        elif slot:
            self.choose(slot)
        else:
            super().handle(event)

    def choose(self, slot: Slot) -> None:
        self.chosen = slot
        self.app.lay_out()

    def _move(self, rounds: int, races: int) -> None:
        event = self.meet.events[self.chosen.event]
        index = min(max(self.chosen.round + rounds, 0), event.current)
        race = min(max(self.chosen.race + races, 0), len(event.rounds[index].races) - 1)
        self.choose(Slot(self.chosen.event, index, race))

    def next_distance(self) -> None:
        event, next_race = (self.chosen.event + 1) % len(self.meet.events), self._next_race()
        self.choose(next_race if next_race.event == event else Slot(event, 0, 0))

    def open_chosen(self) -> None:
        slot = self.chosen
        if self.meet.race_at(slot).results:
            self.open(self.folder.replay_of(slot))
        elif slot not in self.meet.waiting():
            self.choose(self._next_race())
        else:
            self._go_to(slot, played=True)

    def _races_before(self, slot: Slot) -> list[Slot]:
        """Return the races to simulate before this one, so that the time to beat is known."""
        return [other for other in self._skippable if other < slot]

    def _go_to(self, slot: Slot, played: bool) -> None:
        def show() -> None:
            self.push(routes.meet_race(self.app, self.folder, slot, played))

        if earlier := self._races_before(slot):
            self._skip(partial(self.folder.skate, earlier, self.app.config), show)
        else:
            show()

    def let_agent_skate(self) -> None:
        slot = self.chosen
        skating = partial(self.folder.skate, [*self._races_before(slot), slot], self.app.config)
        answers: dict[str, Command] = {
            "Yes, and skip to its result": partial(self._skip, skating),
            "Yes, and watch it": partial(self._go_to, slot, played=False),
        }
        ask_question(self.app, "Let the agent skate for you?", answers)

    def skip_round(self) -> None:
        self._skip(partial(self.folder.skate, self._skippable, self.app.config))

    def skip_ahead(self) -> None:
        """Simulate races up to a player's next race, or else to the end of this distance."""
        folder, event = self.folder, self.meet.waiting()[0].event

        def work(progress: Progress) -> None:
            while not folder.meet.events[event].is_over:
                if any(map(folder.meet.is_played, waiting := folder.meet.waiting())):
                    break
                folder.skate(waiting, self.app.config, progress)

        self._skip(work)

    def _skip(self, work: Callable[[Progress], None], then: Command = lambda: None) -> None:
        run_with_progress(self.app, "Skating the other races", work, lambda _: then())

    def draw(self, surface: pygame.Surface) -> None:
        unit, meet = self.app.unit, self.meet
        surface.fill(style.BACKGROUND)
        _draw_title(surface, unit, self._card.right, meet, self.chosen.event)
        self._bracket.draw(surface, self.chosen)
        draw_start_card(surface, self._card, unit, meet, self.chosen)


def _draw_title(surface: pygame.Surface, unit: float, right: float, meet: Meet, event: int) -> None:
    title, left = f"{meet.events[event].distance} m · {meet.name}", SIDE * unit
    position = left, 28 * unit
    taken = draw.text(surface, title, 30 * unit, bold=True, room=0.6 * right, midleft=position)
    has_athletes = any(skater.fitted for skater in meet.skaters)
    who = "your athletes' estimated bodies" if has_athletes else "invented skaters"
    about = f"Simulated, {who} · {len(meet.skaters)} entries · {meet.distances}"
    about += " · Q goes through by place, q by time, ADV by the referee; A and B name the final"
    draw.text(surface, about, 14 * unit, style.MUTED, midleft=(left, 56 * unit))
    fate, room = player_status(meet, event), right - taken.right - left
    position = right, 40 * unit
    draw.fitted_text(surface, fate, 19 * unit, room, style.ACCENT, bold=True, midright=position)


class CareerBracketScreen(BracketScreen):
    in_a_career = True  # so the podium leads back to the career
