from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
import torch

from agents.ddqn.layers import apply_layers
from agents.ddqn.run import Run, load_checkpoint
from agents.ddqn.training import Trainer
from agents.league.fields import AGENT, FIRST_MEMBER, draw_fields
from agents.league.moments import TRACE, ChanceMoments
from agents.league.network import tactical_learner
from agents.league.pool import MAX_TRAINED, Pool, Record
from agents.league.reward import rewards_of, through_by_time
from agents.league.rollouts import collect_rollout
from agents.league.task import LeagueTask
from agents.league.widths import as_in_checkpoint
from agents.tactics.chances import INPUT_COUNT
from agents.tactics.features import FEATURE_COUNT, ORDER_COUNT
from agents.tactics.ordered import action_mask, action_of, orders_of
from agents.tactics.pilot import OUTPUT_COUNT
from agents.tactics.trials import TRIED_WITHIN
from game.racing.pilots import load_pilot
from game.rink.model import CHANCE_PLACES, SEED_LIMIT
from game.rink.orders import Cornering, Order
from game.rink.race import Races
from game.rink.results import final_places
from game.rink.state import SKATER, Foul, Phase
from game.support.errors import UserError

CPU = torch.device("cpu")
SMALL = """league: {ticks_at_once: 8000, distances: [222], validation_races: 2, self_every: 300,
  members: [scripted, rival], shared_layer: 16, hidden_layers: [], chance_layers: [8],
  learner: {batch: 64, memory: 5000, target_every: 2}}"""


def test_it_learns_an_order_that_pays_only_a_step_later(config_with):
    """Order 4 leads to a state in which the race is won, and any other to one where it is lost."""
    torch.manual_seed(0)
    random, count = np.random.default_rng(0), 4800
    orders = 1 + random.integers(5, size=count)
    ended, won = np.arange(count) % 2 == 1, np.repeat(orders[::2] == 4, 2)
    features, shares = np.zeros((count, FEATURE_COUNT), "f"), np.zeros((count, OUTPUT_COUNT), "f")
    features[np.arange(count), ended * (1 + won)], shares[:, :5], shares[:, ORDER_COUNT] = 3, 0.2, 1
    transitions = {
        "features": np.hstack([features, shares]),
        "allowed": action_mask(shares[:, :ORDER_COUNT] > 0),
        "actions": action_of(orders, 0),
        "rewards": (won & ended) * np.float32(0.2),
        "ended": ended,
    }
    learner = tactical_learner(
        config_with(SMALL.replace("batch", "learning_rate: 0.02, batch")).league, CPU
    )
    learner.learn(transitions, 0.0, random)
    assert learner.updates == 300
    advantages = apply_layers(learner.average.layers(), features[:1])[0, :5]
    assert advantages[3] - np.delete(advantages, 3) == pytest.approx(0.2, abs=0.05)


@pytest.mark.parametrize(
    ("places", "expected"),
    [
        (1, [-0.3 + 0.02 * 0.5, 1 + 0.02 * 0.5, 0.25 * 2 / 3 - 0.02 * 0.5, 0.25 / 3 - 0.02 * 2]),
        (2, [-0.3 + 0.02, 1 + 0.02 * 2, 0.75 + 0.25 * 2 / 3 + 0.02 * 1.5, 0.25 / 3 - 0.02 * 1.5]),
    ],
)
def test_a_race_pays_by_its_result_alone(config, places, expected):
    skaters = np.zeros((1, 8), SKATER)
    skaters["phase"][0, :4], skaters["end_time"][0, :4] = Phase.FINISHED, [40.5, 41, 41.5, 43]
    skaters["foul"][0, 0] = Foul.LATE_DIVE
    fell = np.arange(8)[None] == 3
    rewards = rewards_of(skaters, fell, np.array([places]), np.ones(1), False, config.league.reward)
    assert rewards[0, :4] == pytest.approx(np.subtract(expected, [0, 0, 0, 0.2]))


def test_the_clock_pays_in_a_sprint_only(config):
    skaters = np.zeros((2, 8), SKATER)
    skaters["phase"][:, :2], skaters["end_time"][:, :2] = Phase.FINISHED, [[41, 42], [42, 43]]
    race = skaters, np.zeros((2, 8), bool), np.ones(2, int), np.full((2, 8), 42)
    sprint, long = (rewards_of(*race, kind, config.league.reward)[:, 0] for kind in (True, False))
    assert sprint[0] - sprint[1] == pytest.approx(config.league.reward.clock)
    assert long[0] == long[1]


def test_alone_a_quicker_time_always_pays_more(config):
    skaters = np.zeros((4, 8), SKATER)
    skaters["phase"][:, 0], skaters["end_time"][:, 0] = Phase.FINISHED, [130, 135, 145, 160]
    fell, places = np.zeros((4, 8), bool), np.ones(4, int)
    rewards = rewards_of(skaters, fell, places, np.full((4, 1), 135), False, config.league.reward)
    assert (np.diff(rewards[:, 0]) < -0.1).all()


def test_the_pool_sends_those_who_beat_the_agent_more_often():
    pool = Pool(("scripted", "rival"))
    for _ in range(20):
        pool.note(Record("scripted", 500, 60, 50))
        pool.note(Record("rival", 500, 10, 50))
    met, later = (Counter(pool.draw(2000, d, np.random.default_rng(0))) for d in (500, 1500))
    assert pool.threats["scripted"] == pytest.approx([1.2, 1, 1], abs=0.01)
    assert met["scripted"] > 10 * met["rival"] > 0
    assert later["rival"] == pytest.approx(1000, abs=100)


def test_a_member_who_is_listed_more_often_is_met_more_often():
    met = Counter(Pool(("rival", *["scripted"] * 3)).draw(2000, 500, np.random.default_rng(0)))
    assert met["scripted"] == pytest.approx(1500, abs=80)


def test_a_full_pool_loses_its_most_harmless_trained_member():
    pool = Pool(("erratic",))
    pool.threats["erratic"][:] = 0
    for n in range(MAX_TRAINED + 1):
        pool.add(f"self {n}", [], threat=0.5 if n == 3 else 1)
    assert {"erratic", "self 0", "self 3"} & set(pool.pilots) == {"erratic", "self 0"}


def test_every_seat_of_the_agents_is_learned_from_with_its_own_result(config_with):
    config, pool = config_with(SMALL.replace("8000", "40000")), Pool(("rival",))
    fields = draw_fields(config, pool, 222, 0.0, np.random.default_rng(0))
    weights = config.league.reward.model_copy(update={"clock": 0.0})
    settings = config.league.model_copy(update={"reward": weights})
    own = (fields.seating == AGENT) & fields.races.racing
    members = [pool.pilots[name] for name in fields.members]
    rollout = collect_rollout(
        fields, load_pilot("ddqn"), load_pilot("ddqn").layers, members, settings
    )
    decisions, won = rollout.batches["agent"], final_places(fields.races.skaters) == 1
    rewards, in_a_field = (
        decisions["rewards"][decisions["ended"]],
        (fields.races.skaters["phase"] > 0).sum(1) > 1,
    )
    assert not decisions["rewards"][~decisions["ended"]].any()
    assert len(rewards) == own.sum() > 100
    assert (rewards[(won & in_a_field[:, None])[own]] >= 1 - config.league.reward.fall).all()
    assert (fields.races.heats["seed"] >= SEED_LIMIT).all()


def test_an_exploiter_has_one_seat_among_four_of_its_victim_in_one_body(config):
    config = config.model_copy(update={"league": config.league.exploiting("scripted", "elite")})
    fields = draw_fields(config, Pool(config.league.members), 1500, 0.0, np.random.default_rng(0))
    assert (fields.races.racing.sum(1) == 5).all()
    assert ((fields.seating[:, :5] >= FIRST_MEMBER).sum(1) == 4).all()
    assert (fields.races.bodies == config.body("elite").record()).all()
    assert set(fields.members) == {"scripted"}


def trained(config, folder, seed=0, **more):
    run = Run(scene="rink", seed=seed, minutes=1, most_steps=8000)
    trainer = Trainer(LeagueTask(config), run, folder, CPU, **more)
    list(trainer.train())
    trainer.checkpoint()
    return trainer


def test_with_a_budget_in_steps_a_seed_gives_the_same_model_on_any_cores(config_with, tmp_path):
    config, hasty = (
        config_with(SMALL),
        config_with(SMALL.replace("{", "{checkpoint_every: 0.01, ", 1)),
    )
    trained(config, tmp_path / "a")
    trained(hasty, tmp_path / "b", one_core=True)
    trained(config, tmp_path / "c", seed=1)
    a, b, c = ((tmp_path / name / "model.safetensors").read_bytes() for name in "abc")
    assert a == b != c


def test_a_checkpoint_restores_the_learners_and_the_pool(config_with, tmp_path):
    config = config_with(SMALL)
    first = trained(config, tmp_path).task
    state, run = load_checkpoint(tmp_path)
    second = LeagueTask(config)
    Trainer(second, run, tmp_path, CPU).resume(state)
    assert {name.split()[0] for name in second.pool.pilots} >= {"self", "exploiter", "scripted"}
    for part in ("agent", "exploiter", "chances", "pool"):
        np.testing.assert_equal(getattr(second, part).state(), getattr(first, part).state())
    assert min(first.agent.updates, first.exploiter.updates, first.chances.updates) > 0


def test_only_the_fastest_at_the_next_place_go_through_by_time():
    times = np.array([[80, 81.0], [80, 84], [80, 82], [80, 83]])
    next_placed = np.tile([False, True], (4, 1))
    through = through_by_time(next_placed, times, np.full(4, 0.5))
    assert through.tolist() == [[0, 1], [0, 0], [0, 1], [0, 0]]
    assert not through_by_time(next_placed, times, np.zeros(4)).any()


def test_a_copy_of_an_agent_keeps_its_policy_while_it_learns_its_state_value(config_with, tmp_path):
    config = config_with("league: {ticks_at_once: 8000, distances: [222], learner: {batch: 64}}")
    start = load_pilot("ddqn")
    task = LeagueTask(config, start)
    trainer = Trainer(task, Run(scene="rink", seed=1, minutes=1, most_steps=3000), tmp_path, CPU)
    value = task.agent.online.state_value[0].weight.clone()
    for _ in trainer.train():
        pass
    assert not torch.equal(value, task.agent.online.state_value[0].weight)
    for (copied, _), (original, _) in zip(task.pilot().layers, start.layers, strict=True):
        assert copied == pytest.approx(original, abs=1e-6)


def test_an_agent_with_other_layers_cannot_be_copied(config_with):
    with pytest.raises(UserError, match="--from ddqn: has other layers"):
        LeagueTask(config_with(SMALL), load_pilot("ddqn")).make_learners(CPU)


def test_a_copy_in_a_wider_network_chooses_as_the_agent_does(config_with):
    config = config_with(
        "league: {shared_layer: 500, hidden_layers: [16], chance_layers: [16, 300]}"
    )
    start, features = load_pilot("ddqn"), np.random.default_rng(0).normal(size=(9, FEATURE_COUNT))
    task = LeagueTask(config, start)
    task.make_learners(CPU)
    copy = task.pilot()
    assert [len(biases) for _, biases in copy.layers] == [
        500,
        len(start.layers[1][1]),
        OUTPUT_COUNT,
    ]
    assert apply_layers(copy.layers, features) == pytest.approx(
        apply_layers(start.layers, features), abs=1e-5
    )
    state = {
        f"{name}/{key}": array
        for name, learner in task.make_learners(CPU).items()
        for key, array in learner.state().items()
    }
    assert as_in_checkpoint(config.league, state) == task.settings != config.league


def test_trials_teach_an_order_that_the_results_say_nothing_about(config_with):
    """In every trial the third candidate scores 0.01 more, beside a far larger shared luck."""
    torch.manual_seed(0)
    random, count = np.random.default_rng(0), 4800
    shares = np.zeros((count, OUTPUT_COUNT), "f")
    shares[:, [0, ORDER_COUNT]] = 1
    features = np.zeros((count, FEATURE_COUNT), "f")
    batch = {
        "features": np.hstack([features, shares]),
        "allowed": action_mask(shares[:, :ORDER_COUNT] > 0),
        "actions": np.zeros(count, int),
        "rewards": np.zeros(count, "f"),
        "ended": np.ones(count, bool),
        "trial/features": features,
        "trial/actions": np.tile(action_of(np.arange(1, 4), 0), (count, 1)),
        "trial/values": np.float32(random.normal(size=(count, 1)) + np.array([0, 0, 0.01])),
    }
    settings = SMALL.replace("batch", "learning_rate: 0.02, batch").replace(
        "{", "{trial_share: 0.5, ", 1
    )
    learner = tactical_learner(config_with(settings).league, CPU)
    learner.learn(batch, 0.0, random)
    advantages = apply_layers(learner.average.layers(), features[:1])[0, :3]
    assert advantages - advantages[0] == pytest.approx([0, 0, 0.01], abs=0.002)


def test_trials_are_of_distinct_possible_choices_and_leave_the_races_alone(config_with):
    config, pool, agent = (
        config_with(SMALL.replace("8000", "20000")),
        Pool(("rival",)),
        load_pilot("ddqn"),
    )

    def collected(share):
        fields = draw_fields(config, pool, 222, 0.0, np.random.default_rng(0))
        members = [pool.pilots[name] for name in fields.members]
        settings = config.league.model_copy(update={"trial_share": share})
        return collect_rollout(fields, agent, agent.layers, members, settings).batches["agent"]

    plain, tried = collected(0), collected(0.2)
    np.testing.assert_equal({name: tried[name] for name in plain}, plain)
    actions, values = tried["trial/actions"], tried["trial/values"]
    assert 0.1 < len(actions) / len(plain["actions"]) < 0.25
    assert (np.diff(np.sort(actions)) > 0).all()
    assert 0.005 < values.std(1).mean() < values.mean(1).std() / 3


def test_early_in_a_long_race_the_network_is_asked_to_keep_its_own_advantages(config_with):
    config = config_with(SMALL.replace("{", "{trial_share: 0.3, field_sizes: [5], ", 1))
    pool, agent = Pool(("rival",)), load_pilot("ddqn")
    fields = draw_fields(config, pool, 1500, 0.0, np.random.default_rng(0))
    members = [pool.pilots[name] for name in fields.members]
    rollout = collect_rollout(fields, agent, agent.layers, members, config.league)
    features, actions, values = (
        rollout.batches["agent"][f"trial/{name}"] for name in ("features", "actions", "values")
    )
    outputs, (orders, ways) = apply_layers(agent.layers, features.astype("f")), orders_of(actions)
    rows = np.arange(len(actions))[:, None]
    own = outputs[rows, orders - 1] + outputs[rows, ORDER_COUNT + ways]
    kept, to_go = abs(values - own).max(1) < 0.002, 1000 * (features[:, 16] + 0.7)
    assert kept[to_go > TRIED_WITHIN + 5].all()
    assert kept[to_go < TRIED_WITHIN].mean() < 0.5 < kept[to_go > TRIED_WITHIN].sum()


def test_alone_a_trial_of_skating_slower_scores_worse(config_with):
    config = config_with(SMALL.replace("{", "{trial_share: 1, field_sizes: [1], ", 1))
    agent = load_pilot("ddqn")
    *inner, (weights, biases) = agent.layers
    pressing = replace(agent, layers=[*inner, (0 * weights, 0 * biases)])
    pressing.layers[-1][1][[Order.PRESS - 1, ORDER_COUNT + Cornering.SAFE]] = 1e-4
    fields = draw_fields(config, Pool(("rival",)), 222, 0.0, np.random.default_rng(0))
    fields.temperatures[:] = 0
    members = [load_pilot(name) for name in fields.members]
    batch = collect_rollout(fields, pressing, agent.layers, members, config.league).batches["agent"]
    gains = batch["trial/values"] - batch["trial/values"][:, :1]
    assert gains[orders_of(batch["trial/actions"])[0] == Order.SAVE].mean() < -0.002


def test_a_moments_target_lies_between_the_next_estimate_and_the_result(config):
    races = Races.at_start(config.conditions, 500, [0], config.same_bodies(count=2))
    evens = [(np.zeros((INPUT_COUNT, CHANCE_PLACES), "f"), np.zeros(CHANCE_PLACES, "f"))]
    moments = ChanceMoments(races, np.zeros((1, 2), int), evens)
    for _ in range(2):
        moments.note(0)
    races.skaters["phase"], races.skaters["end_time"] = Phase.FINISHED, [41, 42]
    sooner = 0.5 + TRACE / 2
    assert moments.batch()["placed"][:, 0] == pytest.approx([sooner, 1 - sooner, 1, 0], abs=0.01)


def test_many_batches_at_once_give_the_same_model_in_processes_as_on_one_thread(
    config_with, tmp_path
):
    config = config_with(SMALL.replace("{", "{batches_at_once: 4, ", 1))
    trained(config, tmp_path / "a")
    trained(config, tmp_path / "b", one_core=True)
    assert len({(tmp_path / name / "model.safetensors").read_bytes() for name in "ab"}) == 1
