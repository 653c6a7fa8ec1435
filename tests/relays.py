"""Relays for tests, and a player who times the push."""

import math

from game.racing.lineup import Entrant
from game.racing.live import LiveRace
from game.racing.relay_lineup import RelayLineup, TeamPlace
from game.recordings.teams import PUSH_AT
from game.rink.bodies import relative
from game.sport.athlete import Athlete
from game.sport.relay import PRACTICE_DISTANCE, Relay

NAMES = "Ada Velt", "Bo Kest", "Cai Norn", "Dan Oske", "Eli Quar", "Fen Tor"


def practice(seed=1, pilot="rival", **more):
    return RelayLineup(PRACTICE_DISTANCE, seed, 1, pilot, relay=Relay.OPEN, **more)


def squad(config, strengths=(1, 1, 1, 1), sexes=(None,) * 6):
    return [
        TeamPlace(Entrant(Athlete(name=name, sex=sex), relative(config.body(), strength)))
        for name, strength, sex in zip(NAMES, strengths, sexes, strict=False)
    ]


def gap_to_next(race):
    relay, seat = race.replay().relay, race.header.featured_seat
    return relay.gap_to_next(race.tick, seat) if relay.is_coming_out(race.tick, seat) else math.inf


def played(lineup, config, press_at=PUSH_AT, keys=("push",)):
    """The player presses once the next skater is within `press_at` m."""
    race = LiveRace(lineup, config)
    for key in keys:
        race.keyboard.hold(key)
    while not race.over:
        if gap_to_next(race) < press_at:
            race.keyboard.press("exchange")
            race.keyboard.release("exchange")
        race.step()
    return race.finished_replay()


def sheet_text(laps=27, event="3000 m relay"):
    """Two teams, level but for lap 5, where North gains 0.6 s, and lap 20, where it loses 0.4."""
    north = [12.6, *[9.3] * (laps - 1)]
    south = [12.9, *north[1:]]
    south[4] += 0.6
    south[min(19, laps - 2)] -= 0.4
    rows = [f"Date,Event,Lane,Name,Time,{','.join(f'Lap {n + 1}' for n in range(laps))}"]
    for lane, (name, times) in enumerate((("North", north), ("South", south)), 1):
        cells = ",".join(f"{time:.2f}" for time in times)
        rows.append(f"2026-03-14,{event},{lane},{name},{sum(times):.3f},{cells}")
    return "\n".join(rows) + "\n"
