"""The paths of the program's own files, and of those that it writes for the user."""

from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parents[1]
_BUNDLE = _PACKAGE / "bundled"  # exists only in a wheel: see pyproject.toml
_INSTALLED = _BUNDLE.is_dir()
_APP = platformdirs.PlatformDirs("insideline", appauthor=False)

_SHIPPED = _BUNDLE if _INSTALLED else _PACKAGE.parent
DEFAULT_CONFIG = _SHIPPED / "config.yaml"
TRAIN_REQUIREMENTS = _SHIPPED / "requirements-train.txt"
ASSETS = _SHIPPED / "assets"
SAMPLE_SHEET = ASSETS / "samples" / "invented_500m.csv"
SAMPLE_SEASON = ASSETS / "samples" / "invented_season.csv"
SAMPLE_TRAINING = ASSETS / "samples" / "invented_training.csv"
SAMPLE_TESTS = ASSETS / "samples" / "invented_step_tests.csv"
SAMPLE_ANSWERS = ASSETS / "samples" / "invented_answers.csv"
MENU_RACE = ASSETS / "samples" / "invented_race.replay"
REAL_SHAPES = ASSETS / "real_shapes.json"
HEADINGS = ASSETS / "headings.csv"
QUESTIONNAIRE = ASSETS / "questionnaire.csv"
MODEL_FILE, LOG_FILE = "model.safetensors", "run.json"  # in the folder of a training run
BASELINES = ASSETS / "models" / "baselines"  # a subfolder for each baseline pilot
ROAD_MODELS = ASSETS / "models" / "road"  # a folder for each preset
SHIPPED_MODEL = ASSETS / "models" / "rink" / MODEL_FILE
SHIPPED_TEAM = ASSETS / "models" / "relay" / MODEL_FILE

USER_DATA = _APP.user_data_path if _INSTALLED else _PACKAGE.parent
REPLAYS = USER_DATA / "replays"
DRILLS = USER_DATA / "drills"
MEETS = USER_DATA / "meets"  # a subfolder for each meet
CAREERS = USER_DATA / "careers"
BESTS = USER_DATA / "bests"
PLAYLISTS = USER_DATA / "playlists"
PREFERENCES = USER_DATA / "preferences.json"
RUNS = USER_DATA / "runs"  # the window offers the agents trained here
EXPORTS = USER_DATA / "exports"
ATHLETES = _APP.user_data_path / "athletes"  # never in a checkout, which may be shared
SEASON = _APP.user_data_path / "season.sqlite"
VIDEOS = _APP.user_data_path / "videos"  # the path and the marks of each video
OWN_HEADINGS = _APP.user_data_path / "headings.csv"
COLUMNS = _APP.user_data_path / "columns.json"  # what the user has said of columns, by header
BACKUPS = _APP.user_data_path / "backups"  # made in the window, or before a migration
OWN_SETTINGS = _APP.user_data_path / "settings.yaml"  # restored from a backup, for --config
USER_CACHE = _APP.user_cache_path
CACHE = USER_CACHE if _INSTALLED else _PACKAGE.parent / ".cache"

# The names above that hold a user's work. Tests and benchmarks point them elsewhere.
USERS_OWN = (
    *("REPLAYS", "DRILLS", "MEETS", "CAREERS", "BESTS", "PLAYLISTS", "PREFERENCES", "RUNS"),
    *("EXPORTS", "ATHLETES", "SEASON", "VIDEOS", "OWN_HEADINGS", "COLUMNS", "BACKUPS"),
    "OWN_SETTINGS",
)
