"""`python -m benchmarks.relays PART`, where the part is one of:

fields      300 relays of ordinary teams each, beside the real statistics
exchanges   what an exchange gains, beside two published measurements
agent       the agent's team among three ordinary ones, and what it does differently
plans       how long a plan takes, and whether its best beats its worst in other races
frames      the frames of a played relay
real SHEET  how many of a sheet's relays are rebuilt
"""

import sys
import time
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np

from agents.evaluation.fields import IN_CONTENTION, racecraft, real_relays, to_the_finish
from agents.pilots import register_pilots
from agents.relay.evaluation import invented_relays
from benchmarks.protocols import races_of
from game.coaching.relay_plans import TIRED, compare_relay_plans
from game.coaching.relay_trials import RelayTrials
from game.racing.lineup import Entrant
from game.racing.pilots import RIVAL, SHIPPED_AGENT, load_team
from game.racing.relay_lineup import TeamPlace, usual_team
from game.readers.skipped import Skipped
from game.rebuild.importing import rebuildable
from game.recordings.teams import HANDED_OVER
from game.rink.bodies import relative
from game.rink.model import Track
from game.rink.piloted import PilotedRaces
from game.rink.race import Races
from game.rink.relay.exchange import PUSH_TICKS
from game.rink.relay.state import Exchange
from game.rink.results import final_places, passing_times, running_places
from game.rink.state import TICK
from game.settings.camera_view import CameraView
from game.settings.config import Config
from game.settings.config_file import load_config
from game.sport.athlete import Athlete
from game.sport.relay import CHAMPIONSHIP_RELAYS, PRACTICE_DISTANCE, TEAM_SIZE, USUAL_TEAMS, Relay
from tests.rebuilt import faults

SEEDS = 900_000 + np.arange(300)
AROUND = 10  # ticks before and after the push that make a whole exchange
NEAR = 20  # ticks after an exchange within which a pass is made at it


def fields(config: Config) -> None:
    for relay in CHAMPIONSHIP_RELAYS:
        piloted = PilotedRaces(invented_relays(config, relay, SEEDS), [load_team(RIVAL)])
        races, real = to_the_finish(piloted, relay.distance), real_relays()[relay]
        own = racecraft(races)
        winning = np.median(races.splits[races.counted][:, :, -1].min(1))
        gaps = np.subtract(own["leader_wins"], real["leader_wins"])
        print(f"{relay}: winning time {winning:.1f} s, real {real['winning_time_quartiles'][1]}")
        missed = f"over 0.15 at {(abs(gaps) > 0.15).sum()} of {len(gaps)} crossings"
        print(f"  the leader's wins are off by {abs(gaps).max():.2f} at most, and {missed}")
        for name in ("penalised", "lost_3_s_in_a_lap", "lead_changes", "winning_margin_quartiles"):
            print(f"  {name} {own[name]}, real {real[name]}")


def _recorded(races: Races, pilot: str) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The racers, the teams and the members' speeds, each as [tick, race, ...]."""
    assert races.relays
    relays, ticks = races.relays, PilotedRaces(races, [load_team(pilot)]).ticks()
    rows = [
        (racers.copy(), relays.teams.copy(), relays.members["speed"].copy()) for racers in ticks
    ]
    racers, teams, speeds = map(np.array, zip(*rows, strict=True))
    return racers, teams, speeds


def exchanges(config: Config) -> None:
    races = invented_relays(config, Relay.MEN, SEEDS[:24])
    assert races.relays
    relays, (racers, teams, speeds) = races.relays, _recorded(races, RIVAL)
    kinds = Counter(
        Exchange(kind).name.lower() for kind in teams["exchange"][teams["exchange"] > 0]
    )
    print({kind: f"{count / kinds.total():.1%}" for kind, count in kinds.most_common()})
    energy = relays.bodies["mass"] * speeds**2 / 2
    tick, race, seat = np.nonzero(teams["exchange"] == Exchange.GOOD)
    pusher, pushed = (
        TEAM_SIZE * seat + teams[who][tick, race, seat] for who in ("pusher", "racer")
    )
    for words, before, after in (
        ("in contact", 1, PUSH_TICKS - 1),
        ("in all", AROUND, PUSH_TICKS + AROUND),
    ):
        lost, gained = (
            energy[tick + after, race, who] - energy[tick - before, race, who]
            for who in (pusher, pushed)
        )
        print(f"{gained.sum() / -lost.sum():.0%} of what the pusher loses {words} is passed on")
    _straights(racers, teams, config.track)
    print("Ordinary teams are seldom faster than that, but the agent is over 1000 m")
    sprints = invented_relays(config, Relay.MEN, SEEDS[:120], PRACTICE_DISTANCE)
    _straights(*_recorded(sprints, SHIPPED_AGENT)[:2], config.track)


def _straights(racers: np.ndarray, teams: np.ndarray, track: Track) -> None:
    """Straights with a good exchange beside those with none, by the speed in the corner before."""
    last_mark = round(2 * np.median(racers["progress"][-1]) / track.lap) - 4
    times, middles = defaultdict(list), np.arange(2, last_mark) * track.lap / 2
    for race, seat in np.ndindex(racers.shape[1:]):
        own, kinds_made = racers[:, race, seat], teams["exchange"][:, race, seat]
        ends = (
            passing_times(own["progress"], middles + way * track.straight / 2) for way in (-1, 1)
        )
        for first, last in zip(*ends, strict=True):
            if np.isnan(last):
                break
            span = slice(int(first / TICK) - AROUND, int(last / TICK))
            made = kinds_made[span].max()
            if made in (Exchange.NONE, Exchange.GOOD):
                times[int(2 * own["speed"][span.start]) / 2, bool(made)].append(last - first)
    for speed in sorted({speed for speed, _ in times}):
        if min(len(times[speed, True]), len(times[speed, False])) >= 20:
            gain = np.mean(times[speed, False]) - np.mean(times[speed, True])
            print(f"From {speed:.1f} m/s, an exchange saves {gain:+.3f} s on the straight")


def agent(config: Config, name: str = SHIPPED_AGENT) -> None:
    own = np.arange(len(SEEDS))[:, None] % USUAL_TEAMS == np.arange(USUAL_TEAMS)
    for relay in CHAMPIONSHIP_RELAYS:
        races = invented_relays(config, relay, SEEDS, equal=True)
        assert races.relays
        teams, counts = (
            races.relays.teams,
            defaultdict[str, np.ndarray](lambda: np.zeros(own.shape)),
        )
        places, since = running_places(races.skaters), np.full(own.shape, NEAR)
        settled = places
        piloted = PilotedRaces(races, [load_team(RIVAL), load_team(name)], own)
        for tick, racers in enumerate(piloted.ticks()):
            since = np.where(np.isin(teams["exchange"], HANDED_OVER), 0, since + 1)
            counts["exchanges"] += since == 0
            counts["missed"] += teams["exchange"] == Exchange.MISSED
            counts["fell"] = np.maximum(counts["fell"], (racers["down"] > 0) & races.racing)
            if tick % NEAR == 0 and tick > 100:
                places, settled = settled, running_places(racers)
                passed = (
                    (settled < places)
                    & ~(racers["down"] > 0).any(1, keepdims=True)
                    & (tick > 100 + NEAR)
                )
                counts["passes"] += passed
                counts["passes at an exchange"] += passed & (since < NEAR)
                counts["moments"] += races.racing
                counts["moments at an exchange"] += since < NEAR
                half = np.where(racers["progress"] < races.heats["length"][0] / 2, 0, 1)
                for which, words in enumerate(("first", "second")):
                    counts[f"leads in the {words} half"] += (
                        2 * races.racing * (settled == 1) * (half == which)
                    )
                counts["tight corners"] += races.racing * (piloted.pilot_states["cornering"] > 1)
        strengths = races.relays.bodies["peak_power"].reshape(*own.shape, TEAM_SIZE)
        counts["wins"] = final_places(races.skaters) == 1
        counts["penalised"] = races.skaters["foul"] > 0
        counts["the most powerful finishes"] = teams["racer"] == strengths.argmax(2)
        print(f"{relay}: the agent, and then the ordinary teams")
        of = {
            "passes at an exchange": "passes",
            "moments at an exchange": "moments",
            "tight corners": "moments",
        }
        for words, count in counts.items():
            whole = (
                counts["moments"]
                if "leads" in words
                else counts.get(of.get(words, ""), np.ones(own.shape))
            )
            print(
                f"  {words:<28}",
                *(f"{count[who].sum() / whole[who].sum():8.3f}" for who in (own, ~own)),
            )


def plans(config: Config) -> None:
    strengths = 1.0, 0.84, 1.03, 0.97, 0.8, 0.78
    for relay, size, tired in (
        (Relay.MEN, 4, None),
        (Relay.MEN, 6, 0),
        (Relay.WOMEN, 4, 0),
        (Relay.MIXED, 6, None),
    ):
        sexes, bodies = (
            (relay.sexes * 2)[1 : size + 1],
            (usual_team(config, relay) * 2)[1 : size + 1],
        )
        squad = [
            TeamPlace(
                Entrant(Athlete(name=f"{strength:.0%}", sex=sex), relative(body, strength)),
                1.5,
                TIRED if n == tired else 1,
            )
            for n, (sex, body, strength) in enumerate(zip(sexes, bodies, strengths, strict=False))
        ]
        compare_relay_plans(squad[:TEAM_SIZE], Relay.OPEN, config, 1000, count=4)  # to compile
        began = time.perf_counter()
        found = compare_relay_plans(squad, relay, config)
        print(f"{relay}, {size} athletes: {time.perf_counter() - began:.1f} s")
        trials, line_ups = (
            RelayTrials(squad, relay, relay.distance, config),
            [r.plan for r in found.results],
        )
        again = trials.among_rivals(line_ups, found.level, SEEDS, lambda _: None)[0].mean(1)
        for result, wins in zip(found.results, again, strict=True):
            order = ", ".join(
                f"{p.who.name}{' tired' * (p.fitness < 1)} {p.laps:g}" for p in result.plan
            )
            print(f"  {order}: {result.wins}, and in other races {wins:.0%} ({result.about})")


def frames(config: Config) -> None:
    from benchmarks.window import relay_frames, scratch_window

    for shot, relay in zip(CameraView, (Relay.MIXED, Relay.MIXED, Relay.MEN), strict=True):
        with scratch_window(config) as app:
            app.set_camera(shot)
            median, slow = 1000 * np.percentile(relay_frames(app, relay), (50, 99))
        print(f"{relay}, {shot}: {median:.1f} ms median, {slow:.1f} ms at the 99th percentile")


def real(config: Config, sheet: str) -> None:
    counts, errors = Counter[str](), []
    for race in (each for each in races_of(Path(sheet)) if each.facts.relay):
        times = [result.time or np.inf for result in race.results]
        timed = len(times) >= 3 and all(result.splits for result in race.results)
        kind = "clean" if timed and max(times) <= IN_CONTENTION * min(times) < np.inf else "other"
        found = rebuildable(race, config)
        replay = found if isinstance(found, Skipped) else found.replay()
        counts[f"{kind}: {replay.reason[:50] if isinstance(replay, Skipped) else 'rebuilt'}"] += 1
        if not isinstance(replay, Skipped):
            errors.append(faults(race, replay)[0])
    print(*(f"{count} {words}" for words, count in sorted(counts.items())), sep="\n")
    print(f"Every split is within {max(errors):.4f} s")


if __name__ == "__main__":
    register_pilots()
    parts = {part.__name__: part for part in (fields, exchanges, agent, plans, frames, real)}
    parts[sys.argv[1]](load_config(), *sys.argv[2:])
