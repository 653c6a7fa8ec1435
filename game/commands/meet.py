"""`meet`: skates a whole competition without a window."""

import datetime
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.cells import cell_len, set_cell_size

from game.athletes.entrants import entrant_of
from game.athletes.profile import Profile
from game.athletes.store import find
from game.commands.context import Context
from game.commands.options import BodyName, Force, Json, Seed
from game.commands.output import print_json, showing_progress
from game.meets.entering import USUAL_ENTRIES, USUAL_NAME, EntryList, new_meet
from game.meets.folder import MEET_FILE, SHEET, MeetFolder, replay_name
from game.meets.meet import Meet
from game.meets.relay import RELAY_FILE, MeetRelay
from game.racing.lineup import fresh_seed
from game.racing.live import LiveRace
from game.readers.dates import date_of
from game.recordings.replay_file import save_replay
from game.rink.model import SEED_LIMIT
from game.sport.race import Race
from game.sport.ranking import Ranked, overall, ranking
from game.sport.result import Result
from game.sport.rounds import FEWEST_ENTRIES, MOST_ENTRIES
from game.sport.words import summary, time_text
from game.support.checked import MAX_LABEL_LENGTH
from game.support.errors import UserError
from game.support.files import check_free
from game.support.parallel import part_of

MAX_DISTANCES = 10


def meet(
    context: Context,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Folder for the meet and its replays.")],
    entries: Annotated[
        int, typer.Option(min=FEWEST_ENTRIES, max=MOST_ENTRIES, metavar="N", help="Skaters.")
    ] = USUAL_ENTRIES,
    distances: Annotated[
        list[int] | None,
        typer.Option("--distance", metavar="M", help="Metres. May be given again."),
    ] = None,
    seed: Seed = None,
    field: Annotated[
        int | None,
        typer.Option(
            min=0, max=SEED_LIMIT - 1, metavar="N", help="The same one gives the same skaters."
        ),
    ] = None,
    body: BodyName = None,
    athletes: Annotated[
        list[str] | None,
        typer.Option("--athlete", metavar="A", help="A profile to enter. May be given again."),
    ] = None,
    name: Annotated[str, typer.Option(metavar="TEXT", help="Of the competition.")] = USUAL_NAME,
    date: Annotated[str, typer.Option(metavar="DAY", help="Default: today.")] = "",
    relay: Annotated[
        bool, typer.Option("--relay", help="End with a relay of teams of four.")
    ] = False,
    resume: Annotated[bool, typer.Option("--resume", help="Carry on the meet in DIR.")] = False,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Skate a competition from its heats to its finals, and write its replays and results."""
    if relay:
        check_free(out / RELAY_FILE, force)
    if resume:
        folder = MeetFolder(out)
        if any(skater.player for skater in folder.meet.skaters) and not folder.meet.is_over:
            raise UserError(f"{out}: that meet has a player, so carry it on in the window")
    else:
        wanted = list(dict.fromkeys(distances or [context.obj.config.race.distance]))
        if len(wanted) > MAX_DISTANCES or len(name) > MAX_LABEL_LENGTH:
            raise UserError(
                f"a meet has at most {MAX_DISTANCES} distances, "
                f"and a name of {MAX_LABEL_LENGTH} characters"
            )
        day = date_of(date, "--date") if date else datetime.date.today()
        _check_free(out, force)
        seed = fresh_seed() if seed is None else seed
        own = [entrant_of(Profile.load(find(athlete))) for athlete in athletes or ()]
        field = seed if field is None else field
        skaters = EntryList(entries, field, body, own).skaters(context.obj.config)
        new = new_meet(name, day, skaters, wanted, seed, context.obj.config)
        if relay:
            MeetRelay.of(new).check(context.obj.config)
        if force:
            _remove_races(out)
        folder = MeetFolder.begin(new, out, force)

    with showing_progress("Racing") as progress:
        rounds = [
            (e, r) for e, each in enumerate(folder.meet.events) for r in range(len(each.rounds))
        ]
        while waiting := folder.meet.waiting():
            done = rounds.index(waiting[0][:2])
            share = part_of(progress, done / len(rounds), (done + 1) / len(rounds))
            folder.skate(waiting, context.obj.config, share)
    teams: tuple[Result, ...] = ()
    if relay:
        skated = LiveRace(MeetRelay.of(folder.meet), context.obj.config).run()
        save_replay(skated, out / RELAY_FILE, force)
        teams = skated.header.results
    if as_json:
        rows = {"file": str(out / RELAY_FILE), "results": [team.model_dump() for team in teams]}
        print_json(_meet_json(folder) | ({"relay": rows} if relay else {}))
    else:
        _print(folder, teams)


def _check_free(out: Path, force: bool) -> None:
    if (out / MEET_FILE).exists() and not force:
        raise UserError(
            f"{out}: holds a meet; add --resume to carry it on, or --force to replace it"
        )
    for path in (out / SHEET, *out.glob("*m_round-*.replay")):
        check_free(path, force)


def _remove_races(out: Path) -> None:
    """Delete the replays of the meet that is being replaced, whose rounds may differ."""
    try:
        old = MeetFolder(out).meet
    except UserError:
        return
    for slot in old.slots():
        (out / replay_name(old, slot)).unlink(missing_ok=True)


def _ranking_json(meet: Meet, rows: list[Ranked]) -> list[dict[str, Any]]:
    return [
        {
            "rank": row.rank,
            "name": meet.skaters[row.skater].who.name,
            "club": meet.skaters[row.skater].who.club,
            "points": row.points,
            "medal": row.medal,
        }
        for row in rows
    ]


def _meet_json(folder: MeetFolder) -> dict[str, Any]:
    meet, rounds = folder.meet, dict[tuple[int, int], dict[str, Any]]()
    for slot, race in zip(meet.slots(), meet.races(), strict=True):
        skated = meet.race_at(slot)
        results = [
            result.model_dump() | {"pilot": meet.skaters[skater].pilot}
            for skater, result in zip(skated.outcomes, race.results, strict=True)
        ]
        heat = {"name": skated.name, "file": str(folder.replay_of(slot)), "results": results}
        about = {"name": meet.round_at(slot).name, "distance": race.distance}
        rounds.setdefault(slot[:2], {**about, "races": []})["races"].append(heat)
    return {
        "seed": meet.seed,
        "sheet": str(folder.path / SHEET),
        "rounds": list(rounds.values()),
        "ranking": _ranking_json(meet, overall(meet.events)),
        "rankings": {e.distance: _ranking_json(meet, ranking(e)) for e in meet.events},
    }


def _print(folder: MeetFolder, teams: tuple[Result, ...]) -> None:
    meet = folder.meet
    print(f"{meet.name}, {meet.date}. Simulated, with invented results · seed {meet.seed}")
    for race in meet.races():
        print(f"{race.distance} m, {race.title}: {summary(race)}")
    if teams:
        print(f"Relay: {summary(Race('', None, teams))}")
    width = max(cell_len(skater.who.name) for skater in meet.skaters)
    print(f"\nrank  {'name':<{width}}  points")
    for row in overall(meet.events):
        last = f"  {row.reached}, {time_text(row.result)}" if row.result else ""
        name = set_cell_size(meet.skaters[row.skater].who.name, width)
        print(f"{row.rank:>4}  {name}  {row.points:>6}{last}")
    print(f"\nThe replays and {SHEET} are in {folder.path}")
