import json
import shutil
from pathlib import Path

import pytest

from game.athletes.body import with_best_race
from game.athletes.profile import Profile
from game.athletes.store import profiles
from game.coaching.next_race import NextRace, median_entrants, skaters_of
from game.racing.in_place import replaceable
from game.racing.lineup import Entrant
from game.racing.rerun import Rerun
from game.recordings.ghost import ghost_from
from game.recordings.replay_file import save_replay
from game.settings import stored
from game.sport.athlete import Athlete
from game.sport.namesakes import Namesakes, mentions_of
from game.support import paths
from game.support.errors import UserError
from tests.people import GIRL, GIRLS_LAPS, MAN, MANS_LAPS, profile_of, race_of

STORED = Path(__file__).parents[2] / "stored"
BARE = Athlete(name="Sam Test")


@pytest.fixture(scope="module")
def races(config):
    return [race_of(config, skater) for skater in ((GIRL, GIRLS_LAPS), (MAN, MANS_LAPS))]


def test_a_bare_name_is_nobodys_once_there_are_namesakes():
    assert mentions_of(GIRL, [GIRL, BARE]) == {GIRL, BARE}
    assert mentions_of(GIRL, [GIRL, BARE, MAN]) == {GIRL}
    short = Athlete(name="S. Test")
    assert mentions_of(GIRL.joined(short), [GIRL, short]) == {GIRL, short}


def test_namesakes_each_have_a_profile(command):
    sam = "athlete", "set", "Sam Test"
    command(*sam, "--club", "North")
    assert "--new" in command(*sam, "--club", "West")[2]
    assert "Namesakes must differ" in command(*sam, "--new")[2]
    command("athlete", "set", "TEST Sam", "--club", "West", "--id", "77", "--new")
    status, _, error = command("athlete", "show", "Sam Test")
    assert (status, '"Sam Test (North)" or "TEST Sam (West, id 77)"' in error) == (2, True)
    command(*sam, "--club", "west", "--mass", 80)
    command("athlete", "set", "Sam Test (North)", "--club", "East")
    assert (profile_of("77").mass, profile_of("sam test (east)").mass) == (80, None)
    assert command("athlete", "set", "77", "--club", "East")[0] == 2
    assert len(profiles()) == 2


def test_a_profile_is_fitted_to_its_own_races(config, races):
    def fitted(**facts):
        sources = [(race.header, lambda race=race: race) for race in races]
        return with_best_race(Profile(name="Sam Test", **facts), sources, config).best_race.body

    with pytest.raises(Namesakes):
        fitted()
    with pytest.raises(UserError, match=r"but not Sam Test \(South\)"):
        fitted(club="South")
    assert fitted(sex="female").peak_power < 0.6 * fitted(club="west").peak_power


def test_a_rerun_borrows_neither_a_namesakes_race_nor_profile(config, races, tmp_path):
    save_replay(races[1], tmp_path / "man.replay")
    real = race_of(config, (GIRL, [16, 13, 13, 13, 13, 12.5, 12.5, 12, 12]), distance=1000)

    def remark(who):
        rerun = Rerun(1000, 0, real=real, folder=tmp_path, profiled=[Entrant(who, config.body())])
        return rerun.line_up(config)[0].remarks[0]

    assert all("is a lower bound" in remark(who) for who in (MAN, BARE))
    assert remark(GIRL).endswith("from their profile")


def test_a_namesake_is_a_rival_in_a_plan(config, races):
    skaters = median_entrants(
        [s for race in races * 2 for s in skaters_of(race.header)], 500, config
    )
    heat = NextRace.among(500, None, Entrant(GIRL, config.body()), 5, skaters, {}, config)
    assert (len(skaters), [name for name, _ in heat.rivals]) == (2, [MAN.name])


def test_a_ghost_is_not_a_namesake(config, races):
    both = race_of(config, (MAN, MANS_LAPS), (GIRL, GIRLS_LAPS))
    assert [ghost_from(both, race.header, 0).lane for race in races] == [2, 1]


def test_a_finish_with_splits_missing_shows_no_body(races):
    header, (result,) = races[0].header, races[0].header.results
    for lack in ({"time": None}, {"splits": result.splits[:2]}):
        assert not replaceable(
            header.model_copy(update={"results": (result.model_copy(update=lack),)})
        )


def test_a_stored_profile_of_format_2_opens_whole():
    path = STORED / "athlete-2.json"
    fields = json.loads(path.read_bytes())
    for body in ("body", "replay_body"):
        fields[body] |= stored.BODY.added
    assert fields.items() <= Profile.load(path).model_dump(mode="json").items()


def test_a_profile_of_format_1_is_written_as_2_and_loses_nothing(command):
    paths.ATHLETES.mkdir()
    old = Profile.load(Path(shutil.copy(STORED / "athlete-1.json", paths.ATHLETES)))
    command("athlete", "set", old.name, "--club", "North")
    new = profile_of(old.name)
    assert (new.version, new.tests, new.questionnaires) == (2, old.tests, old.questionnaires)
