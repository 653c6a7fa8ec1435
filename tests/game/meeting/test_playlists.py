import itertools

import pytest

from game.meeting.patterns import playlist_of, themes_of
from game.meeting.playlist import (
    Clip,
    add_clip,
    change_playlist,
    load_playlist,
    new_playlist,
    skaters_notes,
)
from game.meeting.segments import NO_BETTER_LINE, segments_of
from game.racing.lineup import Lineup
from game.racing.live import LiveRace
from game.recordings.annotations import Annotations
from game.recordings.beside import SecondReplay
from game.recordings.library import BIN, move
from game.recordings.markings import Line, Note
from game.recordings.replay_file import load_header, load_replay, save_replay
from game.season.page import page_of
from game.season.people import everyone
from game.support import paths
from game.support.errors import UserError
from tests.coached import blundered
from tests.seasons import rivalry
from tests.videos import frames_of


@pytest.fixture
def playlist(replay, replay_file):
    file = new_playlist("Tuesday")
    add_clip(file, Clip.of(replay, replay_file, file, 10, 11, 1))
    return file


def segments(file):
    return segments_of(load_playlist(file), file)


def change_clip(file, **fields):
    change_playlist(
        file,
        lambda playlist: playlist.with_changes(clips=[playlist.clips[0].with_changes(**fields)]),
    )


def test_a_replay_is_found_again_by_its_id(playlist, replay_file):
    moved = move(replay_file, paths.REPLAYS)
    assert segments(playlist)[0].start == 10
    moved = move(moved, paths.REPLAYS / BIN)
    assert segments(playlist)[0].start == 10
    moved.unlink()
    with pytest.raises(UserError, match=r"Clip 1: race\.replay is no longer there"):
        segments(playlist)


def test_a_range_that_is_out_of_order_is_refused(playlist):
    with pytest.raises(UserError, match="must end after it begins"):
        change_clip(playlist, end=9)
    with pytest.raises(UserError, match="question must come within"):
        change_clip(playlist, ask_at=12)


def test_notes_for_the_coach_alone_change_no_pixel_of_the_film(
    playlist, replay_file, command, tmp_path
):
    (tmp_path / "small.yaml").write_text("display: {video_width: 480, video_rate: 10}")

    def film():
        out = tmp_path / "meeting.mp4"
        assert (
            command("--config", tmp_path / "small.yaml", "export", playlist, out, "--force")[0] == 0
        )
        return out.read_bytes()

    plain = film()
    assert len(frames_of(tmp_path / "meeting.mp4")) == 15 + 10 + 15
    change_clip(playlist, own_note="Talk to her parents")
    hidden = [Note(time=10, text="Lazy today"), Note(time=10, text="For another", lane=4)]
    Annotations(replay_file).change(hidden, [])
    assert film() == plain
    Annotations(replay_file).change([Note(time=10, text="Stay low", lane=2)], [])
    assert film() != plain
    assert skaters_notes(load_playlist(playlist).clips[0], playlist) == ["Stay low"]
    change_clip(playlist, with_notes=False)
    assert film() == plain


def test_a_question_is_followed_by_what_happened_and_the_better_line(config, tmp_path):
    races = (blundered(config, "wide", seed) for seed in itertools.count())
    replay, began = next(race for race in races if race[1] is not None)
    save_replay(replay, tmp_path / "a.replay")
    file, seat = new_playlist("Ask"), replay.header.featured_seat
    clip = Clip.of(replay, tmp_path / "a.replay", file, began - 4, began + 4, seat)
    add_clip(file, clip.with_changes(ask_at=began - 3, note="She stopped pushing"))
    add_clip(file, clip.with_changes(start=0, end=1, ask_at=0.5))
    asking, happened, better, _, nothing_better = segments(file)
    assert (asking.asks, asking.note, asking.end) == (True, "", began - 3)
    assert (happened.start, happened.note) == (began - 3, "She stopped pushing")
    assert better.beside.replay.header.parent.id == replay.header.id
    assert "→" in better.note
    assert nothing_better.note == NO_BETTER_LINE


@pytest.mark.parametrize("distance", [500, 1000])
def test_in_step_by_place_both_reach_the_bell_together(replay, config, distance):
    other = LiveRace(Lineup(distance, seed=3, pilot="scripted"), config).run()
    own, theirs = (each.header.result_of(0).splits[-2] for each in (replay, other))
    assert SecondReplay(other, 0, by_place=True).time_for(replay, 0, own) == pytest.approx(
        theirs, abs=0.01
    )
    assert SecondReplay(other, 0).time_for(replay, 0, own) == own


def test_a_playlist_of_the_times_she_was_passed_in_the_last_lap(command, config, tmp_path):
    command("season", "add", rivalry(tmp_path / "rivalry.csv", 3))
    pages = {person.name: page_of(person) for person in everyone().by_id.values()}
    assert themes_of(pages["Di Frost"]) == []
    (theme,) = themes_of(pages["Cy Marsh"])
    file = playlist_of(pages["Cy Marsh"], theme, config, lambda _: None)
    assert load_playlist(file).name == "Cy Marsh: was passed in the last lap"
    shown = segments(file)
    assert [segment.replay.header.entries[segment.seat].name for segment in shown] == [
        "Cy Marsh"
    ] * 3
    assert (shown[0].start, shown[0].end) == pytest.approx((33.35 - 1, 42.95 + 1.5), abs=0.1)


def test_a_replay_too_full_of_drawings_refuses_more_and_still_opens(replay_file):
    line = Line(time=1, points=[(n / 7, n / 7) for n in range(200)])
    with pytest.raises(UserError, match="no room for more"):
        Annotations(replay_file).change([line] * 300, [])
    assert load_replay(replay_file).header == load_header(replay_file)
