import numpy as np
import pytest

from agents.lookahead import pilot as search
from agents.tactics.guessing import KINDS, kind_chances
from game.racing.lineup import Lineup
from game.racing.live import LiveRace
from game.racing.pilots import load_pilot
from game.rink.observation import Observations
from game.rink.orders import Order
from game.rink.piloted import PilotedRaces
from game.rink.race import Races
from game.rink.skill import Skill
from game.rink.state import Phase
from tests.ice import flying, race_out

COUNT = 4


def under_way(config, ticks, rivals="rival", distance=500, count=COUNT):
    """Races in which the network has skated seat 0 for so many ticks."""
    races = Races.at_start(config.conditions, distance, range(count), config.same_bodies())
    piloted = PilotedRaces(races, [load_pilot("ddqn"), load_pilot(rivals)], [0, 1, 1, 1, 1])
    for _ in range(ticks):
        piloted.step()
    return piloted


def view_of(races, pilot_states=None):
    every = np.arange(len(races.heats))
    states = () if pilot_states is None else (pilot_states,)
    return Observations(races, every, 0 * every, *states)


def options_in(piloted):
    view = view_of(piloted.races, piloted.pilot_states)
    return load_pilot("lookahead").weigh(view, None, Skill.AGENT)


@pytest.mark.parametrize("ticks", [0, 57, 250])
def test_changing_what_is_hidden_changes_no_option(config, ticks):
    piloted, random = under_way(config, ticks, "ddqn"), np.random.default_rng(0)
    piloted.races.skaters["down"][:, 4] = 1.0 * (ticks > 100)
    before = options_in(piloted)
    races, rivals = piloted.races, piloted.races.skaters[:, 1:]
    races.heats["seed"] += 1234
    races.skaters["reaction"] = random.uniform(0.1, 0.3, races.skaters.shape)
    for name, usual in (("form", 1), ("slip", 0.1), ("surge", 0), ("strain", 0.5)):
        rivals[name] = usual + random.uniform(-0.1, 0.1, rivals.shape)
    rivals["down"] *= 3
    piloted.pilot_states["order"][:, 1:] = Order.REST
    piloted.pilots = [load_pilot("shover")] * 2
    np.testing.assert_equal(options_in(piloted), before)
    rivals["fitness"] *= 0.7
    assert options_in(piloted).chances.mean() > before.chances.mean() + 0.02


def test_searching_leaves_the_real_race_as_it_was(config):
    piloted = under_way(config, 80)
    before = piloted.snapshot()
    options_in(piloted)
    for name in ("heats", "skaters", "pilot_states"):
        assert np.array_equal(getattr(piloted.snapshot(), name), getattr(before, name))


def test_its_work_is_the_same_count_of_trials_at_any_moment(config, monkeypatch):
    skated, try_out = [], search.try_out

    def counting(trials, *arguments):
        heats = trials.piloted.races.heats
        before, scores = heats["tick"].sum(), try_out(trials, *arguments)
        skated[-1].append(heats["tick"].sum() - before)
        return scores

    monkeypatch.setattr(search, "try_out", counting)
    for ticks in (0, 300):
        skated.append([])
        options_in(under_way(config, ticks, count=1))
    assert skated[0] == skated[1] != []


def test_it_overrules_a_network_that_would_give_the_race_away(config):
    """The bias makes the network prefer to hang back, 2 m behind a spent leader on the last lap."""
    races = flying(config, (-14, 0.5, 11.5), (-12, 0.5, 11.5), distance=1000)
    races.skaters["progress"] += races.heats["length"][0] - config.track.lap / 2
    races.skaters["fitness"], races.heats["tick"] = [0.9, 0.05], 800

    def winner(name):
        hanging_back = np.isin(list(Order), Order.HANG_BACK) * 0.15
        pilot = load_pilot(name).with_order_bias(
            lambda seen: (
                np.tile(hanging_back, (len(seen.race), 1))
                * (seen.races.heats["tick"][seen.race, None] < 830)
            )
        )
        ends = race_out(Races.from_snapshot(races.snapshot()), [pilot, load_pilot("ddqn")], [0, 1])
        return ends[-1, 0]["end_time"].argmin()

    assert (winner("ddqn"), winner("lookahead")) == (1, 0)


def test_alone_it_skates_as_its_network_does(config):
    ends = [
        race_out(Races.at_start(config.conditions, 500, [0], config.same_bodies(count=1)), [pilot])
        for pilot in map(load_pilot, ("ddqn", "lookahead"))
    ]
    assert ends[0][-1]["phase"] == Phase.FINISHED
    assert ends[0][-1]["end_time"] == ends[1][-1]["end_time"]


@pytest.mark.parametrize("rivals", ["ddqn", "rival", "full_speed", "time_trial", "shover"])
def test_it_tells_what_kind_of_field_it_is_in(config, rivals):
    races = under_way(config, 300, rivals, 1000, 20).races
    chances = kind_chances(load_pilot("ddqn").kind_layers, races, np.zeros(20, int))
    guess = KINDS[chances[:, 1:].mean((0, 1)).argmax()]
    assert guess.removesuffix("_2") == rivals  # the two agents skate much alike


def test_searching_before_a_step_changes_nothing(config):
    ahead, plain = (LiveRace(Lineup(500, 3, pilot="lookahead"), config) for _ in range(2))
    searched = 0
    for _ in range(60):
        for due in ahead.searches_due():
            due()
            searched += 1
        assert not ahead.searches_due()
        ahead.step()
        plain.step()
    assert (
        searched
        == len(set(plain.replay().pilot_states["stretch"][1:, plain.header.featured_seat]))
        > 2
    )
    assert np.array_equal(ahead.replay().states, plain.replay().states)
    assert np.array_equal(ahead.replay().pilot_states, plain.replay().pilot_states)


def test_early_in_a_long_race_the_network_chooses_alone(config, monkeypatch):
    monkeypatch.setattr(search, "try_out", None)
    piloted = under_way(config, 200, distance=1500)
    view = view_of(piloted.races, piloted.pilot_states)
    assert len(load_pilot("lookahead").choose(view)[0]) == COUNT
    piloted.races.skaters["progress"] += 6 * config.track.lap
    with pytest.raises(TypeError):
        load_pilot("lookahead").choose(view)


def test_candidates_that_skate_alike_take_one_place_among_the_finalists():
    values = np.array([[[0.5, 0.1], [0.5, 0.2], [0.5, 0.1], [0.5, 0.2]]])
    advantages = np.array([[0, -0.03, -0.01, -0.02]])
    assert search.repeats(values, advantages).tolist() == [[False, True, True, False]]
