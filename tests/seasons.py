"""Small sheets for the season's tests."""

HEADER = (
    "Date,Competition,Distance,Round,Heat,Lane,Name,Club,Result,Mark,Lap 1,Lap 2,Lap 3,Lap 4,Lap 5"
)


def rows(day, heat, *skaters, stage="Heats"):
    """Each skater is a name and their laps, from lane 1, and perhaps a mark and a club."""
    lines = []
    for lane, (name, laps, *more) in enumerate(skaters, 1):
        mark, club = [*more, "", ""][:2]
        result = "PEN" if mark == "PEN" else f"{sum(laps):.3f}"
        cells = [f"2026-03-{day:02}", "Town Cup", 500, stage, heat, lane, name, club, result]
        cells += ["" if mark == "PEN" else mark, *(f"{lap:.3f}" for lap in laps)]
        lines.append(",".join(map(str, cells)))
    return lines


def laps(opener, lap, last=None):
    return [opener, lap, lap, lap, last or lap]


def sheet(path, *races):
    path.write_text("\n".join([HEADER, *(line for race in races for line in race)]), "utf-8")
    return path


def rivalry(path, days=8):
    """Ada opens 0.15 s slower than Bo and loses to her every time. Cy leads, and then fades."""
    races = []
    for day in range(1, days + 1):
        field = [
            ("Ada Velt", laps(7.35 + day / 1000, 8.8), "Q"),
            ("Bo Quill", laps(7.2 + day / 1000, 8.8), "Q"),
            ("Cy Marsh", laps(7.1, 8.75, 9.6 + day / 1000)),
            ("Di Frost", laps(7.3, 9.0 + day / 1000)),
        ]
        races.append(rows(day, 1, *field[day % 4 :], *field[: day % 4]))
    return sheet(path, *races)
