"""`chances`: everyone's chance of winning at the gun and at each crossing of the line."""

from pathlib import Path

from game.coaching.chances import chances_of, known_for
from game.coaching.live_chances import has_chances
from game.commands.common import Json, report, reporting
from game.recordings.replay import Header
from game.recordings.replay_file import load_header, load_rink_replay
from game.season.words import percent
from game.sport.stages import USUAL_PLACES
from game.support.errors import UserError


def chances(files: list[Path], as_json: Json = False) -> None:
    """Everyone's chance of winning at the gun and at each crossing but the last, from what was
    known then."""
    headers = {}
    for file in files:
        if not isinstance(header := load_header(file), Header):
            raise UserError(f"{file}: a road race; this needs one on the rink")
        headers[file] = header
    real = {file: header for file, header in headers.items() if not has_chances(header)}
    with reporting("Reading the season") as progress:
        known = dict(zip(real, known_for(list(real.values()), progress), strict=True))
    races = []
    for file in files:
        header = headers[file]
        places = USUAL_PLACES if len(header.entries) > USUAL_PLACES else 1
        found = chances_of(load_rink_replay(file), places, known.get(file))
        moments = found.lines[: len(header.conditions.track.line_crossings(header.distance))]
        win, advance = (own[moments].round(4).tolist() for own in (found.win, found.goal))
        races.append({"file": str(file), "lanes": header.lanes, "win": win, "advance": advance})
        if not as_json:
            print(f"{file}\nlaps to go" + "".join(f"{f'lane {n}':>8}" for n in header.lanes))
            for to_go, row in zip(found.laps_to_go[moments], win, strict=True):
                print(
                    f"{round(2 * to_go) / 2:>10g}" + "".join(f"{percent(each):>8}" for each in row)
                )
    if as_json:
        report({"races": races}, True)
