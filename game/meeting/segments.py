"""Prepares a playlist for showing, live or as a film, by turning each clip into segments.

A segment never holds the notes that are for the coach alone.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from game.coaching.review import Review, review
from game.meeting.playlist import Clip, MissingFile, Playlist, file_of
from game.recordings.beside import SecondReplay
from game.recordings.replay import Replay
from game.recordings.replay_file import load_rink_replay
from game.rink.state import TICK
from game.settings.camera_view import CameraView
from game.sport.words import moment_text, possessive
from game.support.errors import UserError
from game.support.parallel import Progress, part_of
from game.video.player import Footage, Player
from game.video.records import video_path, video_record
from game.video.video import Video, open_video

QUESTION = "What would you do?"
NO_BETTER_LINE = "The review found no clearly better choice here."
MAX_EARLY = 1.5  # s by which a review's key moment may come before the question
LEAD_IN, LEAD_OUT = 1.0, 2.0  # s shown before and after the better choice


@dataclass(frozen=True, eq=False)
class Segment:
    number: int  # of its clip, from 1
    title: str
    note: str
    replay: Replay
    start: float  # s
    end: float
    speed: float
    camera: CameraView
    seat: int | None
    video: Video | None = None
    beside: SecondReplay | None = None
    names: tuple[str, str] = ("", "")  # captions that replace the titles of its two races
    asks: bool = False  # it pauses at its end to ask the question
    continues: bool = False  # it continues the previous segment, with no opening pause

    def footage(self, sound_rate: int) -> Footage | None:
        linked = self.replay.header.video
        if self.video is None or linked is None:
            return None
        return Footage(Player(self.video, sound_rate), linked.gun)


def segments_of(
    playlist: Playlist,
    file: Path,
    progress: Progress = lambda _: None,
    without: Collection[str] = (),
) -> list[Segment]:
    """Load and review the clips. `without` lists the keys of `MissingFile` files to leave out."""
    load, videos = cache(load_rink_replay), cache(_video)
    loaded = []
    for number, clip in enumerate(playlist.clips, 1):  # first, to report missing files
        progress(0)
        if clip.race.id in without:
            continue
        try:
            loaded.append((_segment(number, clip, file, load, videos, without), clip))
        except UserError as error:
            error.args = (f"Clip {number}: {error}",)
            raise
    if not loaded:
        raise UserError("This playlist has no clips to show.")
    segments, reviews = [], dict[tuple[str, int], Review]()
    for n, (segment, clip) in enumerate(loaded):
        seat = segment.replay.header.featured_seat if segment.seat is None else segment.seat
        if clip.ask_at is None or clip.ask_at >= segment.end:
            segments.append(segment)
            continue
        if (key := (clip.race.id, seat)) not in reviews:
            share = part_of(progress, n / len(loaded), (n + 1) / len(loaded))
            reviews[key] = review(segment.replay, seat, 0, share)
        segments += _with_question(replace(segment, seat=seat), clip.ask_at, reviews[key])
    return segments


def _video(fingerprint: str) -> Video:
    if path := video_path(fingerprint):
        return open_video(path)
    known = video_record(fingerprint)
    name = known.last_seen_at.name if known else "its video"
    raise MissingFile(f"{name} has moved, or is not here", fingerprint, is_video=True)


def _segment(
    number: int,
    clip: Clip,
    file: Path,
    load: Callable[[Path], Replay],
    video: Callable[[str], Video],
    without: Collection[str],
) -> Segment:
    replay, beside = load(file_of(clip.race, file)), None
    header = replay.header
    if clip.start >= replay.duration:
        raise UserError(f"its race ends at {moment_text(replay.duration)}, before the clip begins")
    if (second := clip.second) and second.race.id not in without:
        other = load(file_of(second.race, file))
        beside = SecondReplay(other, other.header.seat_of(second.lane), second.by_place)
    linked = header.video if clip.with_video and not beside else None
    header = header.model_copy(update={"notes": tuple(clip.notes_in(header))})
    return Segment(
        number=number,
        title=clip.title,
        note=clip.note,
        replay=replace(replay, header=header),
        start=clip.start,
        end=min(clip.end, replay.duration),
        speed=clip.speed,
        camera=clip.camera,
        seat=None if clip.lane is None else header.seat_of(clip.lane),
        video=video(linked.fingerprint) if linked and linked.fingerprint not in without else None,
        beside=beside,
    )


def _with_question(segment: Segment, time: float, found: Review) -> list[Segment]:
    """Split a clip into the run-up to the question, what happened, and a better line if any."""
    asking = replace(segment, end=time, note="", asks=True)  # the note might give the answer away
    happened = replace(segment, start=time, names=("What happened", ""), continues=True)
    moment = next((m for m in found.moments if time - MAX_EARLY <= m.time < segment.end), None)
    if moment is None:
        return [asking, replace(happened, note=f"{segment.note}\n{NO_BETTER_LINE}".strip())]
    end = max(segment.end, moment.choice.end * TICK + LEAD_OUT)
    name = possessive(segment.replay.header.entries[found.seat].name)
    better = replace(
        segment,
        note=moment.advice,
        start=max(moment.time - LEAD_IN, 0),
        end=min(end, segment.replay.duration),
        camera=CameraView.FOLLOW,
        video=None,
        beside=SecondReplay(moment.better, found.seat),
        names=("What happened", f"{name} better line"),
    )
    return [asking, happened, better]
