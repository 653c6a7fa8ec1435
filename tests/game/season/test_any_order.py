"""Properties of the season, on invented meets that are cut into sheets."""

import itertools
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from game.season import user_decisions
from game.season.database import changing, reading
from game.season.entries import load_accounts, load_decisions
from game.season.history import undo
from game.season.people import People
from game.season.races import imports, load_races, merged_race_of
from game.season.schema import DERIVED, ENTRIES, column
from game.season.sheet_import import add_sheets
from game.sport.derivation import derive_races
from game.sport.entries import Account
from game.sport.identities import appearance_in, athletes_of
from game.support import paths
from game.support.errors import UserError
from tests.cut_meets import LAYOUTS, meet, part_of, sheet, with_a_mistake

SEEDS = st.integers(0, 2**32)


def derived(sheets):
    """Each race as it stands, by the true races of its accounts."""
    told = [(n, *pair) for n, each in enumerate(sheets) for pair in zip(*each, strict=True)]
    accounts = [Account(own_id, n, "results", race) for own_id, (n, race, _) in enumerate(told)]
    found = {}
    for each in derive_races(accounts, [])[0]:
        (truth,) = {told[account.id][2] for account in each.accounts}  # never two different races
        found.setdefault(truth, []).append(each.race)
    return {truth: sorted(map(facts_of, races), key=str) for truth, races in found.items()}


def facts_of(race):
    """Without the lanes that are only a sheet's order."""
    rows = (r.model_dump(exclude={"lane"} if not race.has_lanes else set()) for r in race.results)
    return race.distance, race.facts, sorted(rows, key=lambda row: row["name"])


@settings(max_examples=60)
@given(SEEDS)
def test_every_order_of_true_sheets_gives_the_same_races(config, seed):
    random = Random(seed)
    races = meet(random)
    whole = sheet(config, dict(enumerate(races)), LAYOUTS[0])
    parts = [part_of(random, config, races) for _ in range(3)]
    for order in random.sample(list(itertools.permutations([whole, *parts])), 6):
        assert derived(order) == derived([whole])


@settings(max_examples=60)
@given(SEEDS)
def test_partial_sheets_alone_give_the_same_races_in_every_order(config, seed):
    random = Random(seed)
    races = meet(random)
    parts = [part_of(random, config, races) for _ in range(3)]
    first, *others = map(derived, itertools.permutations(parts))
    assert others == [first] * 5


@settings(max_examples=60)
@given(SEEDS)
def test_a_later_sheet_corrects_an_earlier_wherever_the_laps_come(config, seed):
    random = Random(seed)
    races = dict(enumerate(meet(random)))
    mistaken = {n: with_a_mistake(random, rows) for n, rows in races.items()}
    wrong, right = (sheet(config, own, LAYOUTS[1]) for own in (mistaken, races))
    laps = sheet(config, races, random.choice(LAYOUTS[2:4]))
    for order in ((laps, wrong, right), (wrong, laps, right), (wrong, right, laps)):
        assert derived(order) == derived([sheet(config, races, LAYOUTS[0])])


def tables():
    with reading() as database:
        names = [name for name in ENTRIES | DERIVED if name not in ("revision", "outdated")]
        return {name: sorted(database.execute(f"SELECT * FROM {name}"), key=str) for name in names}


def assert_stored_as_derived():
    with reading() as database:
        accounts = load_accounts(database, column(database, "SELECT id FROM accounts"))
        decisions = list(load_decisions(database).values())
        stored = {each.id: (each.race, each.athletes) for each in load_races(database)}
        doubts = set(database.execute("SELECT * FROM doubts"))
    races, derived_doubts = derive_races(accounts, decisions)
    appearances = {}
    for each in races:
        for spelling in each.spellings:
            appearances.setdefault(spelling, []).append(appearance_in(each.id, each.race))
    athletes = athletes_of(appearances, lambda spelling: appearances.get(spelling, ()), decisions)
    assert doubts == derived_doubts
    assert stored == {
        each.id: (each.race, tuple(map(athletes.get, each.spellings))) for each in races
    }


def decide_something(random, database):
    race, other = (random.choice(load_races(database)).id for _ in range(2))
    whole, people = merged_race_of(database, race), list(People(database).by_id.values())
    starts, account = (
        random.choice(whole.claims.skaters).starts,
        random.choice(whole.claims.accounts),
    )
    person, another = random.choice(people), random.choice(people)
    own_race = next(each.id for each in load_races(database) if person.id in each.athletes)
    values = (
        {"name": "Zed New"},
        {"status": "PEN"},
        {"status": "finished"},
        {"time": 41.0},
        {"place": 1},
    )
    random.choice(
        [
            lambda: user_decisions.edit(database, race, starts, *random.choice(values).popitem()),
            lambda: user_decisions.edit(database, race, (), "round", "Repechage"),
            lambda: user_decisions.settle(database, race, account.id),
            lambda: user_decisions.join(database, race, other),
            lambda: user_decisions.split_off(database, race, account.id),
            lambda: user_decisions.remove_race(database, race),
            lambda: user_decisions.remove_import(database, random.choice(imports(database)).id),
            lambda: user_decisions.merge(database, person, another),
            lambda: user_decisions.separate_races(database, person, [own_race]),
        ]
    )()


@settings(max_examples=25)
@given(SEEDS)
def test_what_is_stored_is_what_is_derived_and_undoing_restores_it_exactly(config, seed):
    random, states = Random(seed), []
    paths.SEASON.unlink(missing_ok=True)
    races = meet(random)
    for step in range(10):
        before = tables()
        if not before["races"] or random.random() < 0.5:
            own = [
                with_a_mistake(random, rows) if random.random() < 0.3 else rows for rows in races
            ]
            add_sheets([(f"sheet {'abcdefghij'[step]}", part_of(random, config, own).races)])
        else:
            try:
                with changing() as database:
                    decide_something(random, database)
            except UserError:
                assert tables() == before
        states += [before] * (tables() != before)
        assert_stored_as_derived()
    for before in reversed(states):
        with changing() as database:
            undo(database)
        assert tables() == before
