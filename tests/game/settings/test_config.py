import pytest

from game.settings.config_file import load_config
from game.support.errors import UserError


def test_a_partial_file_changes_only_what_it_names(config, config_with):
    mine = config_with("bodies:\n  elite:\n    mass: 64\n")
    assert mine.bodies["elite"].mass == 64
    assert mine.bodies["elite"].grip == config.bodies["elite"].grip
    assert mine.track == config.track


@pytest.mark.parametrize("text", ["", "# nothing yet\n", "track:\n  # straight: 30\n"])
def test_a_file_with_nothing_set_gives_the_defaults(config, config_with, text):
    assert config_with(text) == config


@pytest.mark.parametrize(
    "text",
    [
        "physics:\n  friction_curve: 7e-3",
        "physics:\n  friction_curve: 0,007",
        "Physics:\r\n  FRICTION_CURVE: '0.007'\r\n",
        "physics:\n  friction_curve: 0.007".encode("utf-8-sig"),
        "physics:\r\n  friction_curve: 0.007".encode("utf-16"),
        "# für weiches Eis\nphysics:\n  friction_curve: 0.007\n".encode("cp1252"),
    ],
)
def test_settings_as_people_type_and_save_them(config_with, text):
    assert config_with(text).physics.friction_curve == 0.007


def test_yaml_does_not_guess_types(config_with):
    mine = config_with("play: {assist: no, difficulty: Hard}\nkeys: {viewing: {pause: 9}}")
    assert (mine.play.assist, mine.play.difficulty, mine.keys.viewing.pause) == (
        False,
        "hard",
        ("9",),
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("track:\n  strait: 30", "line 2: track.strait: no such setting; did you mean straight?"),
        (
            "\n\ntrack:\n  straight: long",
            "line 4: track.straight: should be a valid number, not 'long'",
        ),
        ("race: {skaters: 9}", "race.skaters: should be less than or equal to 8"),
        ("physics: {air_density: nan}", "physics.air_density: should be a finite number"),
        ("race: {distance: 530}", "race.distance: distance 530 m"),
        ("race: {body: giant}", "race.body: 'giant' is not a body"),
        ("bodies: {mine: {mass: 60}}", "bodies.mine.height: this setting is missing"),
        ("bodies:\n  elite:\n    reserve: 21,200", "'21,200' is ambiguous"),
        ("track: {rink_width: 20}", "rink_width must be"),
        ("track: 5", "track: expected settings below"),
        ("display: {gif_rate: 30}", "display.gif_rate: a GIF runs in true time only"),
        ("keys: {skating: {pussh: w}}", "keys.skating.pussh: no such setting; did you mean push?"),
        ("keys: {skating: [{push: w}]}", "keys.skating: expected settings below this heading"),
        ("keys: {viewing: {pause: [w]}}", "'w' cannot be the key for both pause and push"),
        ("race:\n  skaters: 4\n  skaters: 3", "line 3: race.skaters is set twice"),
        ("race:\n\tskaters: 4", "line 2: YAML takes spaces, not tabs"),
        ("just some words", "expected settings in the form"),
        ("a: &a [1]\nb: *a", "not an *alias"),
        ("a: " + "[" * 5000, "nested over 8 deep"),
        ("#" * 300_000, "larger than the limit"),
        ("race: !!python/object/apply:os.getcwd []", "race: expected settings below"),
    ],
    ids=lambda text: text[:30],
)
def test_a_fault_is_named_with_its_file(config_with, text, message):
    with pytest.raises(UserError) as error:
        config_with(text)
    assert "mine.yaml" in str(error.value)
    assert message in str(error.value)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(UserError, match=r"none\.yaml: cannot be read"):
        load_config(tmp_path / "none.yaml")
