"""The base class of screens on which a rink race runs live: races, drills and the guide."""

import math
from abc import abstractmethod
from concurrent.futures import Future
from dataclasses import replace

import numpy as np
import pygame

from game.coaching.live_chances import LearnedChances, has_learned_chances
from game.coaching.thinking import Thinker, choice_ticks
from game.racing.lineup import Lineup, Start
from game.racing.live import AUTO_START_DELAY, LiveRace
from game.racing.relay_lineup import RelayLineup
from game.racing.starter import Starter
from game.recordings.bests import best_for, keep_if_best, own_time
from game.recordings.ghost import ghost_of
from game.recordings.library import record
from game.rink.state import TICK
from game.sport.words import clock_text
from game.support import paths
from game.ui import routes
from game.ui.app import App
from game.ui.job import in_background
from game.ui.keys import PLAYERS, split_player
from game.ui.parts.base import BaseScreen
from game.ui.parts.seat_keys import PAD, SEAT_KEYS, TWO_PLAYER_KEYS, key_hints
from game.ui.playback import Playback
from game.ui.views.look import Look
from game.ui.views.race import RaceView
from game.ui.views.waiting import LONG_WAIT, draw_waiting
from game.ui.widgets import Shortcut

# s before a watched race's gun at which the start list appears, and the starter says "Ready"
WATCHING_PAUSE, READY = 2.0, 1.0
STARTER_WAITS = "The starter waits until you let go of the keys"
FIRST_FALSE_START = "Let go of the keys, and wait for Go. Another one is a penalty"
SECOND_FALSE_START = "That is a penalty. You can race, but not for a place"
NOT_ON_BAR = "slower", "faster", "mute", "next_choice"
GO_SHOWN = 0.8  # s after the gun
SHORT_WAIT = 0.05  # s to wait for a nearly ready race, so that the waiting screen does not flash


def prepare_race(app: App, lineup: Start) -> LiveRace:
    """Create the race. A warm-up race first compiles the engine, so that no tick stalls."""
    race, config = LiveRace(lineup, app.config), app.config
    trial: Start = Lineup(config.race.distance, 0)
    if relay := race.header.relay:
        trial = RelayLineup(lineup.distance, 0, relay=relay)
    warm_up = LiveRace(trial, config)
    warm_up.step()
    LearnedChances().chances(warm_up.replay(), [0])
    if lineup.by_hand:  # In a watched race, the keyboard's code is compiled when it is needed.
        warm_up.toggle_keyboard()
        warm_up.keyboard.hold("hold_wheel")
        warm_up.keyboard.press("exchange")
        warm_up.step()
    return race


class LiveRaceScreen(BaseScreen):
    pad = PAD
    notices_over_title = True
    records = True  # whether the race goes into the library

    def __init__(self, app: App, lineup: Start) -> None:
        super().__init__(app)
        self.lineup = lineup
        self.playing = lineup.by_hand
        past = lineup.past()
        self.gun = past.duration if past else 0.0  # s; a branch counts down to where it takes over
        lead_in = app.config.play.countdown if self.playing else WATCHING_PAUSE
        self.playback = Playback(self.gun - lead_in)
        self.starter: Starter | None = None
        if self.playing and not self.gun:
            self.starter = Starter(app.config.play.countdown, lineup.seed)
            self.playback.time = self.starter.begins
        self.race: LiveRace | None = None
        self.thinking: Future[object] | None = None
        self._asked_at = -1, False  # the last tick searched, and whether a player had the seat
        self.for_two = False
        self._stepped_from: float | None = None  # s; the race pauses at the next choice after it
        self.look, self._thinker = Look(), Thinker(in_background)
        self.counts_as_best = True
        self._preparing = self.start_job(lambda _: self.prepare(), self._begin)
        self._preparing.wait(SHORT_WAIT)

    def prepare(self) -> LiveRace:
        """It runs on another thread."""
        return prepare_race(self.app, self.lineup)

    @property
    def keys(self) -> dict[int, str]:
        return self.app.keys.in_race_of_two if self.for_two else self.app.keys.in_race

    def pad_actions(self, latest: bool) -> dict[str, str]:
        """With two players, the latest pad is player 2's, so player 1 can use the keyboard."""
        if not self.for_two:
            return self.pad
        actions = {
            part: PLAYERS[latest] + name
            for part, name in self.pad.items()
            if name in TWO_PLAYER_KEYS
        }
        return actions | {"up": actions["a"], "down": actions["left trigger"], "start": "pause"}

    def lay_out(self) -> None:
        if self.race:
            app = self.app
            thinker = self._thinker if app.shows_thinking and not self.playing else None
            look = replace(self.look, shot=app.shot, is_played=self.race.is_played, thinker=thinker)
            trail = app.config.display.trail
            self.view = RaceView(self.race.header, app.stage.size, app.unit, trail, look)

    def shortcuts(self) -> list[Shortcut]:
        if not self.race:
            return super().shortcuts()
        main = {name: text for name, text in self.captions().items() if name not in NOT_ON_BAR}
        return [*self.bound_shortcuts(main, self.perform), *self.help_and_back()]

    def captions(self) -> dict[str, str]:
        captions = {"pause": "Pause", "view": "Camera", "slower": "Slower", "faster": "Faster"}
        captions |= {"mute": "Sound off, on", "restart": "Restart", "new_race": "New race"}
        if not self.playing:
            captions |= {"thinking": "Thinking", "next_choice": "On to the next choice"}
            captions["take_over"] = "Take the seat, or give it back"
        return captions

    def key_groups(self) -> dict[str, list[Shortcut]]:
        seats = {"In your seat": SEAT_KEYS}
        if self.for_two:
            seats = {
                f"Player {n}": {player + name: caption for name, caption in TWO_PLAYER_KEYS.items()}
                for n, player in enumerate(PLAYERS, 1)
            }
        groups = {name: self.bound_shortcuts(keys, lambda _: None) for name, keys in seats.items()}
        return {"The race": self.bound_shortcuts(self.captions(), self.perform)} | groups

    def pause(self) -> None:
        self.playback.paused = True
        for keyboard in self.race.keyboards if self.race else ():
            keyboard.held.clear()

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYUP and self.race and event.key in self.keys:
            player, action = split_player(self.keys[event.key])
            self.race.keyboards[player].release(action)
        elif event.type == pygame.WINDOWFOCUSLOST and self.race and self.race.is_played:
            self.playback.paused = True
        super().handle(event)

    def press(self, key: int) -> None:
        if key in self.keys:
            self.perform(self.keys[key])

    def perform(self, action: str) -> None:
        race, playback = self.race, self.playback
        if race is None:
            return
        player, action = split_player(action)
        if action == "pause":
            playback.paused = not playback.paused
        elif action in ("slower", "faster"):
            playback.change_speed(1 if action == "faster" else -1)
        elif action in ("restart", "new_race"):
            self.race_again(action == "new_race")
        elif action == "take_over":
            if not self.playing:
                race.toggle_keyboard()
                self.app.lay_out()
        elif action == "thinking" and not self.playing:
            self.app.shows_thinking = not self.app.shows_thinking
            self.app.lay_out()
        elif action == "next_choice" and not self.playing:
            self._stepped_from, playback.paused = playback.time, False
            self.app.shows_thinking = True
            self.app.lay_out()
        elif action == "view":
            self.app.set_camera(self.view.look.shot.next)
            self.app.lay_out()
        elif action == "mute":
            self.app.toggle_mute()
        elif race.is_played and playback.time >= self.gun and not playback.paused:
            race.keyboards[player].press(action)
            if self.starter:
                self.starter.note_reactions(race.pushing_seats(), playback.time)
        else:
            race.keyboards[player].hold(action)
            self._check_false_start()

    def _check_false_start(self) -> None:
        race, starter, playback = self.race, self.starter, self.playback
        if not (race and starter) or playback.paused:
            return
        if starter.is_ready(playback.time) and (early := race.pushing_seats()):
            race.false_start(early[0])
            self.app.speaker.play("whistle")
            playback.time = starter.call_back()

    @abstractmethod
    def race_again(self, new_seed: bool) -> None: ...

    def update(self, seconds: float) -> None:
        if self.race is None:
            return
        race = self.race
        self._check_false_start()
        before = self.playback.time
        self.playback.advance(seconds)
        if self.starter and before < self.starter.ready_at and race.pushing_seats():
            # The starter waits until all are still, so a held key is never a false start.
            self.playback.time = min(self.playback.time, self.starter.ready_at - 1e-6)
        if self.playback.speed < 1:
            self.counts_as_best = False
        # The engine runs up to a tick ahead, so that the picture can be interpolated.
        while race.tick * TICK < self.playback.time and not self.has_ended():
            if not self._has_thought(race):
                self.playback.time = min(self.playback.time, race.tick * TICK)
                break
            race.step()
            self._forecast([race.tick])
        self._has_thought(race)
        if self._stepped_from is not None:
            self._stop_at_a_choice(race, self._stepped_from)
        self._play_sounds(race, before)
        if self.has_ended() and self.playback.time >= race.tick * TICK:
            self.end()

    def _stop_at_a_choice(self, race: LiveRace, after: float) -> None:
        times = np.multiply(choice_ticks(race.replay(), self.view.watched_seat, race.tick), TICK)
        if len(due := times[(times > after) & (times <= self.playback.time)]):
            self.playback.time, self.playback.paused = float(due[0]), True
            self._stepped_from = None

    def _has_thought(self, race: LiveRace) -> bool:
        """Whether the next tick is free of searching. A search takes longer than a frame but less
        than a tick, so it runs on another thread while the tick before it is being shown."""
        if self.thinking is None and self._asked_at != (race.tick, race.is_played):
            self._asked_at = race.tick, race.is_played
            if searches := race.searches_due():
                self.thinking = in_background(lambda: [search() for search in searches])
        if self.thinking and self.thinking.done():
            self.thinking.result()
            self.thinking = None
        return self.thinking is None

    def _forecast(self, ticks: list[int]) -> None:
        if self.race and self.look.chances is not None:
            self.look.chances[ticks] = self._forecaster.chances(self.race.replay(), ticks)

    def _play_sounds(self, race: LiveRace, before: float) -> None:
        now, starter = self.playback.time, self.starter
        self.app.speaker.play_race(race.replay(), before, now)
        if starter:
            called = starter.is_ready(now) and not starter.is_ready(before)
        else:
            called = before < -READY <= now
        if called:
            self.app.speaker.play("ready")

    def has_ended(self) -> bool:
        return bool(self.race and self.race.over)

    def end(self) -> None:
        self.show_replay()

    def show_replay(self) -> None:
        assert self.race
        replay, path, self.race = self.race.finished_replay(), None, None
        try:
            if self.records:
                path = record(replay, paths.REPLAYS)
                words = f"Recorded as {path.name}"
                if self.counts_as_best and keep_if_best(replay):
                    words = f"Your best yet in this body. {words}"
                self.app.notify(words)
        finally:  # A race that could not be saved can still be watched.
            self.app.replace(routes.race_ended(self.app, replay, path, self.race_again, False))

    def _begin(self, race: LiveRace) -> None:
        self.race, self.for_two = race, len(race.header.human_seats) > 1
        # The user has waited long enough.
        if not self.playing and self._preparing.waited > LONG_WAIT:
            self.playback.time = self.gun
        with self.app.showing_errors():
            if self.counts_as_best and not self.look.ghost and (best := best_for(self.race.header)):
                name = f"your best, {clock_text(own_time(best.header) or 0, 3)}"
                ghost = ghost_of(best, best.header.featured_seat, name)
                self.look = replace(self.look, ghost=ghost)
        if has_learned_chances(race.header):
            unknown = np.full((race.most_ticks, len(race.header.entries)), np.nan)
            self.look, self._forecaster = replace(self.look, chances=unknown), LearnedChances()
            self._forecast(list(range(race.tick + 1)))
        down = pygame.key.get_pressed()
        for key, name in self.keys.items():
            if down[key]:
                player, action = split_player(name)
                race.keyboards[player].hold(action)
        self.app.lay_out()

    def leave(self) -> None:
        if self.records and self.race and self.race.tick > self.race.first_tick:
            record(self.race.finished_replay(), paths.REPLAYS)

    def draw(self, surface: pygame.Surface) -> None:
        if self.race is None:
            waited = self.job.waited if self.job else 0.0
            draw_waiting(surface, self.app.stage, self.app.unit, "Getting the ice ready", waited)
            return
        self.view.draw(surface, self.race.replay(), self.playback.time)
        self.announce(surface)
        if (self.race.played & self.race.races.racing[0]).any():
            push = self.race.keyboard.push
            is_relay = bool(self.race.header.relay)
            hints = key_hints(self.app.keys, self.lineup.assist, self.for_two, push, is_relay)
            self.view.show_keys(surface, hints)

    def announce(self, surface: pygame.Surface) -> None:
        since = self.playback.time - self.gun
        if self.playback.paused:
            detail = f"{self.app.keys.label('pause')} carries on"
            if self.view.look.thinker:
                detail += f", and [ {self.app.keys.label('next_choice')} ] goes to the next choice"
            self.view.announce(surface, "Paused", detail)
        elif self.starter and self.starter.is_recalling(since):
            detail = FIRST_FALSE_START if self.starter.false_starts == 1 else SECOND_FALSE_START
            self.view.announce(surface, self.starter.words(since), detail, size=40)
        elif self.starter and since < 0:
            detail = STARTER_WAITS if self.race and self.race.pushing_seats() else self.briefing()
            self.view.announce(surface, self.starter.words(since), detail, size=44)
        elif self.starter and (words := self.starter.reaction_words(self.view.header, since)):
            self.view.announce(surface, "", words)
        elif self.playing and since < (AUTO_START_DELAY if self.starter else GO_SHOWN):
            count = str(math.ceil(-since)) if since < 0 else "Go"
            self.view.announce(surface, count, self.briefing(), size=44)
        else:
            self.view.announce(surface, "", self.playback.status)

    def briefing(self) -> str:
        header = self.view.header
        lane, start = header.lanes[header.featured_seat], self.app.keys.label("flat_out")
        if self.gun:
            return self.lineup.briefing or f"You skate on from here, as number {lane}"
        if self.for_two:
            first, second = (self.app.keys.label(f"{player}flat_out") for player in PLAYERS)
            return f"On Go, and not before: player 1 holds {first}, and player 2 {second}"
        if header.relay:
            push = self.app.keys.label("exchange")
            return f"You are team {lane}. On Go, hold {start}. When the ring closes, {push} pushes"
        return f"You are in lane {lane}. On Go, and not before, hold {start}"
