"""Invented meets, cut into sheets that overlap, lack things and have mistakes.

Few skaters race often and in close times, so that different races look much alike.
"""

import datetime
from typing import NamedTuple

from game.readers.source import source_of_text
from game.rebuild.importing import races_in, results_of

NAMES = (
    "Ada Velt",
    "Bo Quill",
    "Cy Marsh",
    "Di Holt",
    "Eli Tarn",
    "Fay Orr",
    "Gus Wray",
    "Hal Birch",
)
FACTS = ["Competition", "Date", "Distance", "Round", "Heat"]
LAPS = [f"Lap {n}" for n in range(1, 6)]
OFFICIAL = [*FACTS, "Name", "Club", "Place", "Result", "Mark"]
LAYOUTS = (
    [*OFFICIAL, "Lane", *LAPS],
    OFFICIAL,
    [*FACTS, "Lane", "Name", *LAPS],
    ["Date", "Distance", "Race", "Lane", "Name", *LAPS],
    ["Distance", "Race", "Name", "Place", "Result", "Mark"],
)


class Sheet(NamedTuple):
    races: list  # as read
    truths: list[int]  # which race each one really is


def meet(random):
    """Each race is its rows, in order of finishing."""
    races = []
    for day in range(random.randint(1, 3)):
        order = random.sample(NAMES, len(NAMES))
        for stage, heat, field in (
            ("Heats", 1, order[:4]),
            ("Heats", 2, order[4:]),
            ("Final", 1, order[2:6]),
        ):
            facts = {"Competition": "Cup", "Date": datetime.date(2026, 1, 14 + day)}
            facts |= {"Distance": 500, "Round": stage, "Heat": heat, "Race": len(races) + 1}
            races.append(_race(random, field, facts))
    return races


def _race(random, field, facts):
    rows = []
    for lane, name in enumerate(field, 1):
        laps = [round(mean + random.uniform(0, 0.3), 3) for mean in (7, 8.8, 8.7, 8.7, 8.8)]
        row = {"Lane": lane, "Name": name, "Club": f"{name[0]} Club", "Result": round(sum(laps), 3)}
        rows.append(facts | row | dict(zip(LAPS, laps, strict=True)))
    rows.sort(key=lambda row: row["Result"])
    if random.random() < 0.4:
        rows.append(rows.pop(random.randrange(4)) | {"Result": "PEN"})
    for place, row in enumerate((row for row in rows if row["Result"] != "PEN"), 1):
        row |= {"Place": place, "Mark": "Q" if place < 3 and facts["Round"] == "Heats" else ""}
    return rows


def with_a_mistake(random, rows):
    rows, n = [dict(row) for row in rows], random.randrange(len(rows))
    kind = random.choice(["club", "name", "time", "date"])
    if kind == "club":
        rows[n]["Club"] += "b"
    elif kind == "name":
        rows[n]["Name"] += "e"
    elif kind == "time" and rows[n]["Result"] != "PEN":
        rows[n]["Result"] = round(rows[n]["Result"] + 0.1, 3)
    elif kind == "date":
        rows = [row | {"Date": row["Date"].replace(month=2)} for row in rows]
    return rows


def sheet(config, races, headings):
    """`races` are rows by the number of the race."""
    lines = [",".join(headings)]
    lines += [
        ",".join(str(row.get(h, "")) for h in headings) for rows in races.values() for row in rows
    ]
    read, unread = results_of(races_in(source_of_text("\n".join(lines), "", ""), config).races)
    assert (len(read), unread) == (len(races), [])
    return Sheet(read, list(races))


def part_of(random, config, races):
    """Some of the races, some with only some of their skaters."""
    chosen = sorted(random.sample(range(len(races)), random.randint(1, len(races))))
    thinned = {}
    for n in chosen:  # two finishers at least, since one time is no evidence
        two = random.sample(races[n][:3], 2)
        thinned[n] = [row for row in races[n] if row in two or random.random() < 0.6]
    return sheet(config, thinned, random.choice(LAYOUTS))
