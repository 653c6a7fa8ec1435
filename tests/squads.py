"""Two invented meets of two clubs, and a sheet of training."""

HEADER = "Competition,Date,Event,Category,Round,Heat,Lane,Name,Club,Place,Time,Mark,"
HEADER += ",".join(f"Lap {n}" for n in range(1, 6))
CLUBS = {"Ada Velt": "North", "Bo Kest": "North", "Cai Norn": "South", "Dan Oske": "South"}
SETS = """Date,Set,Rep,Name,Lap 1,Lap 2,Lap 3,Lap 4
2026-11-03,4 laps flying,1,Ada Velt,9.4,9.3,9.3,9.5
2026-11-03,4 laps flying,2,Ada Velt,9.5,9.4,9.6,9.8
"""
PASSINGS = """Transponder,Name,Passing time
KW-1,Ada Velt,2026-11-03 18:00:01.200
KW-2,Bo Kest,2026-11-03 18:00:01.500
KW-1,Ada Velt,2026-11-03 18:00:10.600
KW-2,Bo Kest,2026-11-03 18:00:11.000
"""


def _race(which, *skaters):
    """Each skater is a name, an opener, a flying lap, a last lap and a mark, in finishing order."""
    for place, (name, opener, lap, last, mark) in enumerate(skaters, 1):
        laps = opener, lap, lap, lap, last
        cells = len(skaters) + 1 - place, name, CLUBS[name], place, f"{sum(laps):.3f}", mark, *laps
        yield ",".join(map(str, (which, *cells)))


def meets_text():
    rows = [
        *_race(
            "Spring Cup,2026-03-07,500 m,U15,Final,1",
            ("Ada Velt", 7.2, 9.0, 9.3, ""),
            ("Cai Norn", 7.3, 9.1, 9.4, ""),
            ("Bo Kest", 7.5, 9.3, 9.6, ""),
        ),
        *_race(
            "Autumn Cup,2026-11-14,500 m,U17,Heats,1",
            ("Cai Norn", 7.2, 9.1, 9.2, "Q"),
            ("Ada Velt", 7.3, 9.1, 9.3, "Q"),
            ("Bo Kest", 7.9, 9.1, 9.3, ""),
            ("Dan Oske", 8.0, 9.4, 9.9, ""),
        ),
        *_race(
            "Autumn Cup,2026-11-15,500 m,U17,Final,1",
            ("Cai Norn", 7.2, 9.0, 9.1, ""),
            ("Ada Velt", 7.25, 9.0, 9.5, ""),
        ),
    ]
    return "\n".join([HEADER, *rows]) + "\n"


def north_as_the_squad(command, folder):
    (folder / "meets.csv").write_text(meets_text())
    assert command("season", "add", folder / "meets.csv")[0] == 0
    assert command("squad", "add", "--club", "north")[0] == 0
