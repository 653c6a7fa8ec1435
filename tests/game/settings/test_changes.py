"""Users' files after planted changes to the settings' keys."""

from pathlib import Path

import pytest
import yaml

from game.settings import changes
from game.settings.new_bindings import giving_way
from game.settings.preferences import load_preferences, store
from game.support import paths
from game.support.errors import UserError

RELEASED = Path(__file__).parents[2] / "stored" / "config-1.yaml"


@pytest.fixture
def planted(monkeypatch):
    renamed = {
        "physics.air": "physics.thickness",
        "physics.thickness": "physics.air_density",
        "physics.brush": "rules.brush_speed",
        "bodies.*.hold": "bodies.*.grip",
        "training.learner.lot": "training.learner.batch",
        "training.pace": "play.steady_pace",
        "road.training.picture": "road.training.image",
        "screen": "display",
        "keys.skating.shove": "keys.skating.push",
    }
    retired = {"rules.luck", "training.old", "sound", "keys.skating.wave"}
    monkeypatch.setattr(changes, "RENAMED", changes.RENAMED | renamed)
    monkeypatch.setattr(changes, "RETIRED", changes.RETIRED | retired)


def test_a_whole_copy_loads_after_renames_and_removals(planted, config_with):
    text = RELEASED.read_text().replace("air_density: 1.25", "air_density: 1.1")
    expected = config_with(text)
    for today, then in {
        "  air_density:": "  air:",
        "    grip:": "    hold:",
        " batch: 512": " lot: 512",
        "squared, batch: 100": "squared, lot: 100",
        " image:": " picture:",
        "\ndisplay:": "\nsound: {volume: 3}\nscreen:",
        "\nrules:": "\nrules:\n  luck: 2",
        "    masked: false": "    masked: false\n    old: 1\n    pace: 0.5",
    }.items():
        assert today in text
        text = text.replace(today, then)
    assert config_with(text) == expected
    assert expected.physics.air_density == 1.1


def test_a_key_moves_to_another_heading(planted, config_with):
    mine = config_with("physics: {brush: 3}\nrules:\nscreen: {width: 900}\ndisplay: {height: 500}")
    assert (mine.rules.brush_speed, mine.display.width, mine.display.height) == (3, 900, 500)


def test_a_preset_of_only_retired_keys_is_still_a_preset(planted, config_with, config):
    assert config_with("presets: {mine: {old: 1}}").with_preset("mine").training == config.training


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("rules: {lucky: 2}", "line 1: rules.lucky: no such setting"),
        ("physics: {luck: 2}", "line 1: physics.luck: no such setting"),
        ("screen:\n  widht: 900", "line 2: display.widht: no such setting; did you mean width?"),
        ("presets: {mine: {learner: {lots: 2}}}", "presets.mine.learner.lots"),
        ("\nphysics:\n  air: thin", "line 3: physics.air_density: should be a valid number"),
        ("physics: {air: 1, air_density: 1}", "physics.air is now physics.air_density, which is"),
    ],
)
def test_a_fault_is_still_named_with_its_line(planted, config_with, text, message):
    with pytest.raises(UserError, match=r"mine\.yaml") as error:
        config_with(text)
    assert message in str(error.value)


def test_remembered_keys_follow(request):
    store({"keys.skating.shove": ("up,w", "i"), "keys.skating.wave": ("y", "u")})
    request.getfixturevalue("planted")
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
    monkeypatch.setattr(changes, "NEW_BINDINGS", new)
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
    assert giving_way(keys, {"keys.skating.brake"})["skating"]["push"] == ("up",)


def places(settings, heading=()):
    for key, value in settings.items():
        yield (*heading, key)
        if isinstance(value, dict):
            yield from places(value, (*heading, key))


def test_the_tables_account_for_every_change_since_the_release():
    then, now = (
        set(places(yaml.safe_load(path.read_bytes()))) for path in (RELEASED, paths.DEFAULT_CONFIG)
    )
    followed = {changes.current_place(place) for place in then} - {None}
    gone = {place for place in followed - now if "presets" not in place}
    assert not gone, "Put these in RENAMED or RETIRED, in game/settings/changes.py"
    reused = {place for place in now if changes.current_place(place) != place}
    assert not reused, "These names meant something else in users' files; choose others"
    bindings = {".".join(place) for place in now - followed if place[0] == "keys" and place[2:]}
    assert bindings == set(changes.NEW_BINDINGS), "List them in game/settings/changes.py"
