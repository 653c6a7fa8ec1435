"""`chances`: everyone's chances at the gun and at each crossing of the line."""

from collections.abc import Iterable
from pathlib import Path

from game.coaching.chances import chances_of, places_for, season_knowledge, usual_goal
from game.coaching.live_chances import has_learned_chances
from game.commands.options import Json
from game.commands.output import print_json, showing_progress
from game.recordings.replay import Header
from game.recordings.replay_file import load_header, load_rink_replay
from game.rink.goal import Goal
from game.season.words import percent
from game.sport.qualifying import USUAL_PLACES
from game.support.errors import UserError


def chances(files: list[Path], as_json: Json = False) -> None:
    """Everyone's chance of winning, and of going through, at the gun and at each crossing but the
    last, from what was known then."""
    headers = {}
    for file in files:
        if not isinstance(header := load_header(file), Header):
            raise UserError(f"{file}: a road race; this needs one on the rink")
        headers[file] = header
    without_model = {
        file: header for file, header in headers.items() if not has_learned_chances(header)
    }
    with showing_progress("Reading the season") as progress:
        estimates = season_knowledge(list(without_model.values()), progress)
        from_season = dict(zip(without_model, estimates, strict=True))
    races = []
    for file in files:
        header = headers[file]
        qualifying = usual_goal(header) == Goal.ADVANCE
        usual_places = USUAL_PLACES if len(header.entries) > USUAL_PLACES else 1
        places = places_for(header, Goal.ADVANCE) if qualifying else usual_places
        found = chances_of(load_rink_replay(file), places, from_season.get(file))
        crossings = found.crossings[: len(header.crossings)]
        win, advance = (
            values[crossings].round(4).tolist() for values in (found.win, found.success)
        )
        about = {"file": str(file), "lanes": header.lanes}
        rule = found.rule and found.rule.figures
        races.append(about | {"rule": rule, "win": win, "advance": advance})
        if not as_json:
            _print_table(str(file), header.lanes, found.laps_to_go[crossings], win)
        if qualifying and not as_json:
            title = f"The chance {found.goal_words}. {found.rule.words if found.rule else ''}"
            _print_table(title.strip(), header.lanes, found.laps_to_go[crossings], advance)
    if as_json:
        print_json(races=races)


def _print_table(
    title: str, lanes: list[int], laps_to_go: Iterable[float], rows: list[list[float]]
) -> None:
    print(f"{title}\nlaps to go" + "".join(f"{f'lane {n}':>8}" for n in lanes))
    for to_go, row in zip(laps_to_go, rows, strict=True):
        print(f"{round(2 * to_go) / 2:>10g}" + "".join(f"{percent(each):>8}" for each in row))
