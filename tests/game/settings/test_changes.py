"""Users' files after changes to the settings' keys."""

from pathlib import Path

import pytest
import yaml

from game.settings import changes
from game.settings.new_bindings import resolve_key_clashes
from game.settings.preferences import load_preferences, store
from game.support import paths
from game.support.errors import UserError

RELEASED = Path(__file__).parents[2] / "stored" / "config-1.yaml"


def test_a_renamed_key_or_heading_keeps_its_value(config_with):
    mine = config_with("league: {doubt: 0.5, patience: 0}\nplay: {doubts: {easy: 0.25}}")
    assert (mine.league.temperature, mine.league.waiting_bias) == (0.5, 0)
    assert mine.play.temperatures == {"easy": 0.25, "medium": 0.005, "hard": 0}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("league: {doubty: 2}", "line 1: league.doubty: no such setting"),
        ("physics: {doubt: 2}", "line 1: physics.doubt: no such setting"),
        ("\nleague:\n  doubt: much", "line 3: league.temperature: should be a valid number"),
        ("league: {doubt: 1, temperature: 1}", "league.doubt is now league.temperature, which is"),
    ],
)
def test_a_fault_is_still_named_with_its_line(config_with, text, message):
    with pytest.raises(UserError, match=r"mine\.yaml") as error:
        config_with(text)
    assert message in str(error.value)


def test_remembered_keys_follow(monkeypatch):
    store({"keys.skating.shove": ("up,w", "i")})
    monkeypatch.setitem(changes.RENAMED, "keys.skating.shove", "keys.skating.push")
    assert load_preferences().recall("keys.skating.push", "up,w") == "i"
    store({"keys.skating.push": ("up,w", "up,w")})
    assert load_preferences().choices == {}


@pytest.mark.parametrize(
    ("text", "push"),
    [
        ("keys: {viewing: {pause: W}}", ("up",)),
        ("keys: {skating: {brake: [up, f1]}, viewing: {pause: w}}", ("f2",)),
        ("keys: {replay: {gif: w}}", ("up", "w")),  # never in use together
        ("keys: {skating: {push: i}}", ("i",)),
    ],
)
def test_a_new_binding_gives_way_to_the_users_keys(monkeypatch, config_with, text, push):
    new = ["keys.skating.push", "keys.riding.left", "keys.two_players.first_push"]
    monkeypatch.setattr(changes, "NEW_BINDINGS", changes.NEW_BINDINGS + new)
    assert config_with(text).keys.skating.push == push


@pytest.mark.parametrize(
    ("text", "message"),
    [("keys: {skating: {push: b}}", "both push and brake"), ("keys: 5", "keys: expected settings")],
)
def test_the_users_own_fault_with_a_new_binding_is_named(monkeypatch, config_with, text, message):
    monkeypatch.setattr(changes, "NEW_BINDINGS", ["keys.skating.push"])
    with pytest.raises(UserError, match=message):
        config_with(text)


def test_a_new_binding_gives_way_to_a_key_chosen_in_the_window(monkeypatch, config):
    monkeypatch.setattr(changes, "NEW_BINDINGS", ["keys.skating.push"])
    keys = config.keys.model_dump()
    keys["skating"]["brake"] = ["w"]
    assert resolve_key_clashes(keys, {"keys.skating.brake"})["skating"]["push"] == ("up",)


def places(settings, heading=()):
    for key, value in settings.items():
        yield (*heading, key)
        if isinstance(value, dict):
            yield from places(value, (*heading, key))


def test_the_tables_account_for_every_change_since_the_release():
    then, now = (
        set(places(yaml.safe_load(path.read_bytes()))) for path in (RELEASED, paths.DEFAULT_CONFIG)
    )
    followed = {changes.current_path(place) for place in then}
    gone = {place for place in followed - now if "presets" not in place}
    assert not gone, "Put these in RENAMED, in game/settings/changes.py"
    reused = {place for place in now if changes.current_path(place) != place}
    assert not reused, "These names meant something else in users' files; choose others"
    bindings = {".".join(place) for place in now - followed if place[0] == "keys" and place[2:]}
    assert bindings == set(changes.NEW_BINDINGS), "List them in game/settings/changes.py"
