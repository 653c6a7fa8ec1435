"""Helpers for tests of who is who."""

from dataclasses import replace
from pathlib import Path

from game.athletes.profile import Profile
from game.athletes.store import find
from game.rebuild.rebuild import rebuild
from game.sport.athlete import Athlete
from tests.sheets import timed

CASES = Path(__file__).parent / "cases"
GIRL = Athlete(name="Sam Test", club="North", sex="female")
MAN = Athlete(name="TEST Sam", club="West", sex="male")
GIRLS_LAPS, MANS_LAPS = [8.6, 11.4, 11.2, 11.4, 11.7], [6.95, 8.8, 8.36, 8.52, 8.81]


def profile_of(name):
    return Profile.load(find(name))


def race_of(config, *skaters, distance=500):
    """An imported race. Each skater is an Athlete and their laps, by lane."""
    replay = rebuild(timed([laps for _, laps in skaters], distance), config)
    header, people = replay.header, {lane: who for lane, (who, _) in enumerate(skaters, 1)}
    entries = [e.model_copy(update={"name": people[e.lane].name}) for e in header.entries]
    results = [
        r.model_copy(update={"name": people[r.lane].name, "athlete": people[r.lane]})
        for r in header.results
    ]
    changes = {"entries": tuple(entries), "results": tuple(results)}
    return replace(replay, header=header.model_copy(update=changes))
