import pytest

from game.season import user_decisions
from game.season.database import changing, reading
from game.season.races import merged_race_of
from game.support import paths
from tests.seasons import laps, rows, sheet

BO, CY = ("Bo Quill", laps(7.2, 8.822), "Q"), ("Cy Marsh", laps(7.3, 8.9))


def files():
    return b"".join(p.read_bytes() for p in paths.SEASON.parent.glob("season*")).lower()


@pytest.fixture
def zelda(add, command, tmp_path):
    """She is in a file's name, a remark, a correction, a removed import, an edit and a merge."""
    first = rows(1, 1, ("Zelda Xanthe", laps(7.1, 8.811), "Q", "Yarrow"), BO, CY)
    add(sheet(tmp_path / "Xanthe_Zelda laps.csv", [first[0].replace(",8.811", ",", 1), *first[1:]]))
    add(sheet(tmp_path / "b.csv", [line.replace("Xanthe", "Xanthee") for line in first]))
    add(
        sheet(
            tmp_path / "c.csv",
            rows(2, 1, ("Zelda Wolds", laps(7, 9)), BO),
            rows(3, 1, ("Zelda Wolds", laps(7, 9.2))),
        )
    )
    add(
        sheet(
            tmp_path / "d.csv",
            rows(4, 1, ("XANTHE Zelda", laps(7, 9.1)), ("Cy Marsh", laps(7, 9.4))),
        )
    )
    assert command("season", "remove", "--import", 4)[0] == 0
    assert command("season", "merge", "Zelda Xanthee", "Zelda Wolds")[0] == 0
    with changing() as database:
        user_decisions.edit(
            database, 1, merged_race_of(database, 1).claims.skaters[0].starts, "nation", "Vell"
        )
    assert command("scout", "Zelda Wolds")[0] == 0


def test_an_athlete_is_erased_from_the_file_and_the_history(zelda, command, listed, figures):
    with reading():  # as another copy of the app may keep the log from being deleted
        assert b"xanthe" in files()
    assert command("season", "remove", "--athlete", "Zelda Wolds", "--for-good")[0] == 0
    assert [
        word for word in (b"zelda", b"xanthe", b"wolds", b"yarrow", b"vell") if word in files()
    ] == []
    places = [[(row["name"], row["place"]) for row in race["results"]] for race in listed()]
    assert places == [[("Bo Quill", 2), ("Cy Marsh", 3)], [("Bo Quill", 1)]]
    while figures("season", "history")["changes"]:
        assert "zelda" not in (command("season", "undo")[1] + str(listed())).lower()
    assert listed() == []


def test_an_athlete_is_only_ever_erased_on_purpose(zelda, command):
    status, _, errors = command("season", "remove", "--athlete", "Zelda Wolds")
    assert (status, "add --for-good" in errors, b"zelda" in files()) == (2, True, True)


@pytest.mark.parametrize("what", [("--race", 1), ("--import", 1), ("--athlete", "Zelda Xanthe")])
def test_what_was_removed_can_still_be_erased(add, command, tmp_path, what):
    add(sheet(tmp_path / "a.csv", rows(1, 1, ("Zelda Xanthe", laps(7.1, 8.811)), BO)))
    command("season", "remove", "--import", 1)
    assert command("season", "remove", *what, "--for-good")[0] == 0
    assert b"xanthe" not in files()


def test_a_namesake_is_not_erased(add, command, listed, tmp_path):
    north, south = (
        ("Sam Test", laps(7, lap), "", club) for lap, club in ((9, "North"), (9.5, "South"))
    )
    add(
        sheet(
            tmp_path / "a.csv",
            rows(1, 1, north, BO),
            rows(2, 1, south),
            rows(3, 1, north),
            rows(4, 1, north),
        )
    )
    command("season", "part", "Sam Test (North)", "--race", 4)
    assert command("season", "remove", "--athlete", "Sam Test (North, no. 1)", "--for-good")[0] == 0
    left = [(race["id"], row["name"]) for race in listed() for row in race["results"]]
    assert left == [(1, "Bo Quill"), (2, "Sam Test"), (4, "Sam Test")]


def test_a_race_stays_one_when_the_skater_who_showed_it_is_erased(add, command, listed, tmp_path):
    (tmp_path / "a.csv").write_text(
        "Date,Place,Name,Time\n2026-03-01,1,Zelda,42.344\n2026-03-01,2,Bo,42.488"
    )
    (tmp_path / "b.csv").write_text(
        "Name,Club,Time\nZelda,North,42.34\nBo,South,42.49\nCy,South,44.12"
    )
    assert add(tmp_path / "a.csv", tmp_path / "b.csv") == (1, 0, 1)
    command("season", "remove", "--athlete", "Zelda", "--for-good")
    assert [[row["name"] for row in race["results"]] for race in listed()] == [["Bo", "Cy"]]


@pytest.mark.parametrize(
    ("erased", "kept"), [("Zelda Xanthe", "Amy Poe"), ("Amy Poe", "Zelda Xanthe")]
)
def test_of_two_names_for_one_row_only_the_named_is_erased(
    add, command, listed, tmp_path, erased, kept
):
    for name in ("Zelda Xanthe", "Amy Poe"):
        add(
            sheet(tmp_path / f"{name.split()[1]}.csv", rows(1, 1, (name, laps(7.1, 8.811)), BO, CY))
        )
    assert command("season", "remove", "--athlete", erased, "--for-good")[0] == 0
    assert erased.split()[1].lower().encode() not in files()
    assert [row["name"] for row in listed()[0]["results"]] == [kept, "Bo Quill", "Cy Marsh"]


def test_a_removed_race_under_another_club_is_erased_too(add, command, tmp_path):
    north, east = (
        ("Zelda Xanthe", laps(7, lap), "", club) for lap, club in ((9, "North"), (9.5, "East"))
    )
    add(sheet(tmp_path / "a.csv", rows(1, 1, north, BO), rows(2, 1, east, CY)))
    command("season", "remove", "--race", 2)
    command("season", "remove", "--athlete", "Zelda Xanthe", "--for-good")
    assert b"xanthe" not in files()


def test_two_races_stay_two_when_the_skater_who_told_them_apart_is_erased(
    add, command, listed, tmp_path
):
    (tmp_path / "a.csv").write_text(
        "Place,Name,Time\n1,Bo,42.344\n2,Cy,42.488\n3,Zelda,43.111\n4,Di,44.511"
    )
    (tmp_path / "b.csv").write_text("Place,Name,Time\n1,Bo,42.344\n2,Cy,42.488\n3,Eve,43.999")
    assert add(tmp_path / "a.csv", tmp_path / "b.csv") == (2, 0, 0)
    command("season", "remove", "--athlete", "Zelda", "--for-good")
    assert len(listed()) == 2
