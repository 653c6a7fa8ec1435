import pygame
import pytest

from game.meeting.playlist import change_playlist, load_playlist
from game.recordings.library import record
from game.support import paths


@pytest.fixture
def meeting(window, replay, replay_file):
    """On a playlist of two clips: 6 to 14 s, and 20 to 22 s beside a second race."""
    record(replay, paths.REPLAYS)
    window.drop(replay_file)
    window.screen.seek(10)
    window.keys("l", "s", "return", "return", "y")
    window.screen.loop = 20, 22
    window.keys("l", "escape")
    window.choose("Playlists")
    window.keys("return")
    return window


def clips():
    (file,) = paths.PLAYLISTS.iterdir()
    return load_playlist(file).clips


def test_clips_are_added_reordered_taken_out_and_put_back(meeting):
    first, second = clips()
    assert (first.start, first.end, first.second) == (6, 14, None)
    assert (second.start, second.end, second.camera, second.second.by_place) == (
        20,
        22,
        "follow",
        True,
    )
    meeting.keys("right")
    assert clips() == (second, first)
    meeting.keys("delete")
    assert clips() == (second,)
    meeting.keys("z")
    assert clips() == (second, first)


@pytest.mark.parametrize("typed", ["7,5", "7.5 s", "0:07.5"])
def test_a_time_is_read_as_people_type_it(meeting, typed):
    meeting.keys("return", "down", "down", "down", "return")
    meeting.screen.entry.set_text(typed)
    meeting.keys("return")
    assert clips()[0].start == 7.5


def test_a_clicker_goes_through_a_meeting(meeting):
    meeting.keys("p")
    screen, app = meeting.screen, meeting.app
    assert (app.window.is_full, screen.shortcuts()) == (True, [])
    meeting.wait(1)
    assert screen.playback.time == 6
    meeting.keys("page down")
    meeting.wait(9)
    assert (screen.segment.number, screen.playback.time) == (1, 14)
    meeting.keys("page down", "b")
    assert pygame.transform.average_color(app.surface)[:3] == (0, 0, 0)
    meeting.keys("page down")
    assert (screen.segment.number, screen.playback.time, screen.blank) == (2, 20, False)
    meeting.keys("page up")
    assert (screen.segment.number, screen.playback.time) == (1, 6)
    meeting.keys("escape")
    assert (app.window.is_full, app.size) == (False, (1280, 720))


def test_the_athlete_is_handed_the_seat_at_that_moment(meeting):
    meeting.keys("down", "space", "t")
    race = meeting.screen.race.replay()
    assert (race.header.parent.tick, race.header.entries[1].role) == (200, "human")


@pytest.mark.parametrize("seconds", [6, 60])
def test_a_try_at_the_seat_leaves_no_replay(meeting, seconds):
    before = set(paths.REPLAYS.iterdir())
    meeting.keys("down", "space", "t")
    meeting.wait(seconds, rate=1)
    meeting.keys("r")
    meeting.wait(6, rate=1)
    meeting.keys("escape")
    assert set(paths.REPLAYS.iterdir()) == before


def test_a_meeting_goes_on_without_a_replay_that_is_gone(meeting, replay):
    (file,) = paths.PLAYLISTS.iterdir()
    gone = clips()[0].with_changes(race={"id": "gone", "file": "gone.replay"})
    change_playlist(file, lambda playlist: playlist.with_changes(clips=(gone, playlist.clips[1])))
    meeting.app.lay_out()
    meeting.keys("p")
    assert meeting.screen.title == "Clip 1: gone.replay is no longer there"
    meeting.keys("return")
    assert [segment.number for segment in meeting.screen.segments] == [2]
