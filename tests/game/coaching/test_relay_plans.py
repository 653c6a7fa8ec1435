"""Relay plans follow the athletes."""

import pytest

from game.coaching.relay_plans import TIRED, compare_relay_plans
from game.racing.live import LiveRace
from game.sport.relay import Relay
from tests.pdfs import words_of
from tests.relays import NAMES, squad


def laps_by_name(result):
    return {place.who.name: laps for place, laps in zip(result.plan, result.laps, strict=True)}


@pytest.mark.parametrize("weakness", ["slow", "tired"])
def test_a_weaker_skater_gets_fewer_laps(config, weakness):
    team = squad(config, (1, 0.75 if weakness == "slow" else 1, 1, 1))
    team[1] = team[1]._replace(fitness=TIRED if weakness == "tired" else 1)
    found = compare_relay_plans(team, Relay.OPEN, config, 2000, count=24)
    best, worst = found.results[0], found.results[-1]
    laps = laps_by_name(best)
    assert laps.pop(NAMES[1]) <= min(laps.values()) < max(laps.values())
    assert (worst.is_behind, worst.wins.value <= best.wins.value) == (True, True)


def test_the_fastest_two_of_each_sex_make_a_mixed_team_and_can_race_its_plan(config):
    everyone = squad(config, (0.8, 1, 1, 0.8, 1, 1), ("male",) * 3 + ("female",) * 3)
    found = compare_relay_plans(everyone, Relay.MIXED, config, count=8)
    names = [place.who.name for place in found.results[0].plan]
    assert (set(names[:2]), set(names[2:])) == ({*NAMES[4:]}, {*NAMES[1:3]})
    header = LiveRace(found.start(found.results[0].plan, config, played=False), config).header
    assert [member.name for member in header.entries[header.featured_seat].members] == names


def test_the_command_prints_plans_and_a_page(command, figures, tmp_path):
    options = []
    for name, time in zip(NAMES, (44, 45, 44.5, 48), strict=False):
        assert command("athlete", "set", name, "--best", f"500={time}")[0] == 0
        options += ["--athlete", name]
    page = tmp_path / "plan.pdf"
    found = figures("relay-plan", *options, "--distance", 1000, "--count", 8, "--out", page)
    assert (found["relay"], len(found["plans"]) > 2) == ("open", True)
    for plan in found["plans"]:
        assert plan["interval"][0] <= plan["win_rate"] <= plan["interval"][1]
        assert sum(skater["laps"] for skater in plan["skaters"]) == 9
    assert f"1. {found['plans'][0]['skaters'][0]['name']} skates" in words_of(page)
    status, _, error = command("relay-plan", *options[:6])
    assert (status, error.strip()) == (2, "A relay team has four skaters, and this one has 3.")
