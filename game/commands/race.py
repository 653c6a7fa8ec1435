"""The commands that skate without a window: `race`, and `solo` for a body's best time alone."""

from pathlib import Path

from rich.cells import cell_len, set_cell_size

from game.commands.context import Context
from game.commands.option_groups import expand_option_groups
from game.commands.options import BodyName, Distance, Force, Json, ReplayOut
from game.commands.output import check_replay_name, print_json, report
from game.commands.race_options import RaceOptions
from game.racing.lineup import Start
from game.racing.live import LiveRace
from game.recordings.captions import comparison, provenance
from game.recordings.replay_file import save_replay
from game.rink.optimiser import best_solo
from game.settings.config import Config
from game.sport.relay import legs_text
from game.sport.words import explanation, time_text


@expand_option_groups
def race(
    context: Context,
    out: ReplayOut,
    options: RaceOptions,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Run one race without a window, and record it."""
    check_replay_name(out, force)
    record_race(options.lineup(context.obj), context.obj.config, out, force, as_json)


def record_race(start: Start, config: Config, out: Path, force: bool, as_json: bool) -> None:
    """Skate the race, save its replay and print its results."""
    replay = LiveRace(start, config).run()
    save_replay(replay, out, force)
    header = replay.header
    results, remarks = header.results, [*comparison(header), *header.remarks]
    if as_json:
        figures = {"file": str(out), "seed": header.seed, "distance": header.distance}
        rows = [result.model_dump() for result in results]
        incidents = [incident.model_dump() for incident in header.incidents]
        print_json(figures, results=rows, incidents=incidents, remarks=remarks)
        return
    # A Chinese character takes two cells.
    width = max([14, *(cell_len(row.name) for row in results)])
    print(f"{header.title}. {provenance(header)}: {out}")
    print(f"place  lane  {'name':<{width}}      time  splits")
    for row in results:
        splits = " ".join(f"{split:.2f}" for split in row.splits)
        name = set_cell_size(row.name, width)
        line = f"{row.place or '-':>5}  {row.lane:>4}  {name}  {time_text(row):>8}"
        more = explanation(row, results)
        print(f"{line}  {splits}  ({more})" if more else f"{line}  {splits}")
        if row.legs:
            print(f"{'':13}Legs: {legs_text(row.legs)}")
    for incident in header.incidents:
        print(f"{incident.time:5.1f} s  {incident.words}")
    for line in remarks:
        print(line)


def solo(
    context: Context, body: BodyName = None, distance: Distance = None, as_json: Json = False
) -> None:
    """Search for a body's best line and time, alone on the ice."""
    config = context.obj.config
    name, distance = (body or config.race.body).lower(), context.obj.distance(distance)
    best = best_solo(config.conditions, config.body(name), distance)
    report({"body": name, "distance": distance, "time": round(best.time, 3)}, as_json)
