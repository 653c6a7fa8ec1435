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


def exits_sheet(path):
    """Ada is penalised, passed late, out on time, through, second in a final, and absent."""
    bo, cy = ("Bo Quill", laps(7.0, 8.8), "Q"), ("Cy Marsh", laps(7.2, 8.8), "Q")
    by_time = ("Di", laps(7, 8.7), "Q"), ("Eve", laps(7.1, 8.7), "Q"), ("Fay", laps(7.3, 8.8), "q")
    semi = ("Ada Velt", laps(6.9, 8.8), "Q"), bo, ("Cy Marsh", laps(8, 8.8))
    final = ("Ada Velt", laps(7.15, 8.7)), ("Bo Quill", laps(7, 8.7)), ("Cy Marsh", laps(7.5, 8.7))
    absent = rows(6, 1, ("Ada Velt", []), bo, cy)
    return sheet(
        path,
        rows(1, 1, ("Ada Velt", [7.1], "PEN"), bo, cy),
        rows(2, 1, ("Ada Velt", laps(7.1, 8.8, 9.1)), bo, cy),
        rows(3, 1, ("Ada Velt", laps(7.4, 8.8)), bo, cy),
        rows(3, 2, *by_time),
        rows(4, 1, *semi, stage="Semi-finals"),
        rows(5, 1, *final, stage="Final A"),
        [absent[0].replace("0.000", "DNS"), *absent[1:]],
    )
