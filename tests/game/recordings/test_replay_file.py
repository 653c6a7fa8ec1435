import io
import json
import zipfile
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.recordings.library import record, recordings
from game.recordings.replay_file import load_replay
from game.support.errors import UserError


def rewrite(file, name, change):
    with zipfile.ZipFile(file) as archive:
        members = {member: archive.read(member) for member in archive.namelist()}
    members[name] = change(members[name])
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for member, content in members.items():
            archive.writestr(member, content)


def npy(array):
    buffer = io.BytesIO()
    np.save(buffer, array)
    return lambda _: buffer.getvalue()


def header_with(**fields):
    return lambda content: json.dumps(json.loads(content) | fields)


def test_a_replay_comes_back_bit_for_bit(replay, replay_file):
    loaded = load_replay(replay_file)
    assert loaded.header == replay.header
    assert loaded.states.tobytes() == replay.states.tobytes()
    assert (loaded.tactics == replay.tactics).all()


def test_numpy_opens_it_as_it_is(replay, replay_file):
    with np.load(replay_file) as columns:
        assert (columns["speed"] == replay.states["speed"]).all()


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("header.json", header_with(version=99), "format 99 is from a newer Inside Line"),
        ("header.json", header_with(distance="far"), "damaged replay: distance"),
        ("header.json", header_with(distance=530), "distance 530 m"),
        ("header.json", lambda _: "[" * 100_000, "damaged"),
        ("x.npy", npy(np.array([[{"code": 1}]], object)), "damaged"),
        ("x.npy", npy(np.zeros((3, 5))), "columns differ in length"),
        ("x.npy", npy(np.full((3, 5), np.nan)), "column x holds impossible values"),
        ("x.npy", lambda _: bytes(201_000_000), "over the limit of 200 MB"),
        ("foul.npy", lambda content: content[:-8] + (99).to_bytes(8, "little"), "unknown code"),
    ],
)
def test_a_bad_replay_is_refused_by_name(replay_file, name, change, message):
    rewrite(replay_file, name, change)
    with pytest.raises(UserError, match=rf"race\.replay: .*{message}"):
        load_replay(replay_file)


@given(st.floats(0, 1, exclude_max=True), st.integers(1, 255), st.booleans())
def test_damage_never_gives_a_traceback_or_a_different_race(replay, replay_file, where, flip, cut):
    content = bytearray(replay_file.read_bytes())
    place = int(where * len(content))
    content[place] ^= flip
    damaged = replay_file.with_name("damaged.replay")
    damaged.write_bytes(content[:place] if cut else content)
    with suppress(UserError):
        assert load_replay(damaged).states.tobytes() == replay.states.tobytes()


def test_the_library_keeps_every_race_and_lists_past_a_damaged_one(replay, tmp_path):
    (tmp_path / "0.replay").write_text("not a zip")
    record(replay, tmp_path)
    record(replay, tmp_path)
    assert [item.header for item in recordings(tmp_path)] == [replay.header, replay.header, None]
