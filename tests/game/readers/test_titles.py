"""What titles say, and which rows they hold for."""

import datetime

import pytest

from game.readers.dates import read_date
from game.readers.titles import read_title
from game.support.errors import Unusable
from tests.sheets import sheet_of


def table(*names, first=1, header="Place,Name,Time\n"):
    return header + "".join(f"{n},{name},{90 + n}.25\n" for n, name in enumerate(names, first))


A, B, C = table("Ann", "Bea"), table("Cy", "Di"), table("Eve", "Flo")


@pytest.fixture
def races(config):
    return lambda text: [getattr(race, "race", race) for race in sheet_of(config, text).races]


@pytest.mark.parametrize(
    ("title", "facts"),
    [
        ("Women 1,000m Quarter-finals", "sex=female distance=1000 round=Quarter-finals"),
        ("Group 2's 777 Super Final", "category=Group 2 distance=777 round=Super Final"),
        (
            "Junior B Men's 500 (2) Heats",
            "category=Junior B sex=male distance=500 repeat=(2) round=Heats",
        ),
        ("Group 3's 4 Lap Finals", "category=Group 3 laps=4 round=Finals"),
        ("500m(1) Rep.Semifinals 2", "distance=500 repeat=(1) round=Rep.Semifinals heat=2"),
        ("Men's 500 A final", "sex=male distance=500 round=A final"),
        ("Junior B Final", "category=Junior B round=Final"),
        ("Ranking Final B", "round=Ranking Final B"),
        ("Heat 2 of 5 · Race #302", "heat=2 race=302"),
        ("Heat 3 (the first two qualify for the semi-finals)", "heat=3"),
        ("1500 m Dames - Demi-finale 1", "distance=1500 sex=female round=Demi-finale heat=1"),
        ("女子500米决赛", "sex=female distance=500 round=决赛"),
        ("3000mRelay", "distance=3000 relay=relay"),
        ("Mixed Team Relay", "sex=mixed relay=relay"),
        ("U14 relay", "relay=relay"),
        ("Women's 3000 Relay Finals", "sex=female distance=3000 relay=relay round=Finals"),
        ("Spring Relay Cup 1000 m", "competition=Spring Relay Cup distance=1000"),
        ("Harbour Relays 2026", ""),
        ("World Cup Final 2026", "competition=World Cup Final 2026"),
        ("Winter Series 2", "competition=Winter Series 2"),
        ("Provincial Ranking Weekend", ""),
        ("Final classification", "section=ranking"),
        ("World record 500 m: 39.505", ""),
        ("Q = qualified for Final A", ""),
        ("Printed 15/11/2026 · Page 2", ""),
    ],
)
def test_what_a_title_says(title, facts):
    said = [f"{fact}={value}" for fact, value in read_title(title).facts.items()]
    assert sorted(" ".join(said).split()) == sorted(facts.split())


@pytest.mark.parametrize(
    "written",
    [
        *("46340", "46340.43", "46340,0", "20261114", "14 Nov 2026", "14-Nov-26", "2026年11月14日"),
        *("November 14 -15, 2026", "14.11. - 15.11.2026", "14.-15.11.2026", "14-15 November 2026"),
        *("Saturday, 14th November 2026", "14 et 15 novembre 2026", "11/14/2026 - 11/15/2026"),
        *("Nov. 14 - Dec. 1, 2026", "14. November 2026", "2026-11-14T10:20:00+09:00"),
    ],
)
def test_a_date_however_it_is_written(written):
    assert read_date(written, None) == datetime.date(2026, 11, 14)


@pytest.mark.parametrize("written", ["2026", "November 2026", "14 November", "3", "31.02.2026"])
def test_a_part_of_a_date_is_never_made_whole(written):
    with pytest.raises(Unusable, match="not a date"):
        read_date(written, None)


@pytest.mark.parametrize(
    ("titles", "facts"),
    [
        (("Women\n1000 m\nHeat 1", "Heat 2", "777 m\nHeat 1"), "f 1000  1|f 1000  2|f 777  1"),
        (("1000 m Women Final A", "Final B", "Men"), "f 1000 Final A |f 1000 Final B |m 1000  "),
        (("Women 1000 m Heats", "U14 1000 m", "Final"), "f 1000 Heats |- 1000  |- 1000 Final "),
        (
            ("Finals\nMen 1000 m", "Women 777 m", "Girls"),
            "m 1000 Finals |f 777 Finals |f 777 Finals ",
        ),
        (
            ("Men 1000 m\nHeat 1", "WR 500 m record\nHeat 2", "Heat 3"),
            "m 1000  1|m 1000  2|m 1000  3",
        ),
    ],
)
def test_a_title_holds_until_another_of_its_kind(races, titles, facts):
    found = races(
        "".join(f"{title}\n{rows}" for title, rows in zip(titles, (A, B, C), strict=True))
    )
    told = [f"{(r.facts.sex or '-')[0]} {r.distance} {r.facts.round} {r.facts.heat}" for r in found]
    assert "|".join(told) == facts


@pytest.mark.parametrize(
    "page_break",
    [
        "Page 1 of 2\nHarbour Cup\n",
        "Harbour Cup\nPlace,Name,Time\n",
        "Printed 20.11.2026\nHarbour Cup\nMen 1000 m Finals\nPlace,Name,Time\n",
        "Men 1000 m Finals\nB Final (continued)\nPlace,Name,Time\n",
    ],
)
def test_a_race_runs_over_a_page_break(races, page_break):
    rest = table("Cy", "Di", first=3, header="")
    (race,) = races(f"Harbour Cup, 14.11.2026\nMen 1000 m Finals\nB Final\n{A}{page_break}{rest}")
    assert [result.place for result in race.results] == [1, 2, 3, 4]
    assert (race.facts.round, str(race.facts.date)) == ("B Final", "2026-11-14")


def test_rankings_and_officials_among_races_are_passed_over(races):
    text = f"Women 1000 m\nFinal\n{A}Time classification\nMen 777 m\n{B}Boys\n{C}"
    text += "Officials\nName,Club\nGil Tarn,North\n" + f"1000 m Heat 1\n{table('Gus', 'Hal')}"
    assert [(r.results[0].name, r.facts.sex) for r in races(text)] == [
        ("Ann", "female"),
        ("Gus", None),
    ]


def test_a_relay_in_a_meets_name_makes_no_relay(races):
    text = "Competition,Event,Place,Name,Time\n"
    text += "Relay Night,1000 m,1,Ann,91.5\nRelay Night,3000 m relay,1,North,271.5\n"
    assert [race.facts.relay for race in races(text)] == [False, True]


def test_the_members_under_a_relay_team_are_no_teams(races):
    text = "3000 m Relay Final\nPlace,Name,Time\n1,North,4:31.2\n"
    text += ",Ann Alder\n,Bea Birch\n2,South,4:33.0"
    assert [result.name for result in races(text)[0].results] == ["North", "South"]


def test_skaters_of_several_categories_who_share_their_places_raced_each_other(races):
    (race,) = races("Place,Name,Category,Time\n1,Ann,U14,51.2\n2,Bea,U12,52.2\n3,Cy,U14,53.2")
    assert len(race.results) == 3


@pytest.mark.parametrize(
    ("first", "second", "facts"),
    [
        ("Group 1 - 1000 m\nHeat 1", "Group 2 - 1000 m\nHeat 1", (1000, "Group 2", "", "1")),
        ("1000 m Vorläufe\n1. Lauf", "2. Lauf", (1000, "", "Vorläufe", "2")),
        ("Men 1000 m Final", "Men Pursuit Final", (None, "", "Final", "")),
        ("Men 777 m Final", "MEN'S 9 LAPS FINAL", (1000, "", "FINAL", "")),
        ("1000 m Final A", "1000 m Super Final\nA Final", (1000, "", "Super Final A", "")),
        ("1000 m Final", "Heartland 100's 777 Finals", (777, "Heartland 100", "Finals", "")),
    ],
)
def test_a_second_title_takes_nothing_wrong_from_the_first(races, first, second, facts):
    race = races(f"{first}\n{A}{second}\n{B}")[1]
    assert (race.distance, race.facts.category, race.facts.round, race.facts.heat) == facts


@pytest.mark.parametrize("title", ["Relay 3000 m", "4x500 m", "Mixed Team 2000 m"])
def test_a_relay_of_teams_above_a_race_of_skaters(races, title):
    text = f"{title} Final\nTeam,Affiliation,Time\nNorth A,North,4:31.2\n1000 m Final\n{A}"
    assert [(r.facts.relay, r.results[0].name) for r in races(text)] == [
        (True, "North A"),
        (False, "Ann"),
    ]


@pytest.mark.parametrize(
    "other",
    [
        f"New meet records\n{B}",
        "Overall classification\nPlace,Name,500,1000,Points\n1,Cy,34,21,55\n2,Di,21,34,55\n",
        "Legend\nPEN,Penalty,Q Qualified\n",
    ],
)
def test_what_follows_the_races_in_a_protocol_is_none(races, other):
    (race,) = races(f"1000 m Final A\n{A}{other}")
    assert len(race.results) == 2


def test_a_race_that_is_printed_again_with_its_splits_is_one(races):
    result = "Place,Name,Time,Qual.\n1,Ann,41.68,Q\n"
    splits = "Name,Lap 1,Lap 2,Lap 3,Lap 4,Lap 5\nAnn,7.02,8.81,8.40,8.55,8.90\n"
    (race,) = races(f"500 m Heat 1\n{result}Race analysis\n{splits}")
    assert (race.results[0].mark, len(race.results[0].splits)) == ("Q", 5)
