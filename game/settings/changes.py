"""Lists how the keys of config.yaml have changed, so that users' older files keep loading."""

SettingPath = tuple[str, ...]  # the path to a setting: its headings, and then its key

# Maps each old key or heading, written with dots, to its present name.
RENAMED = {
    "keys.viewing.images": "keys.viewing.view",
    "play.doubts": "play.temperatures",
    "league.doubt": "league.temperature",
    "league.final_doubt": "league.final_temperature",
    "league.patience": "league.waiting_bias",
}
# Key bindings that the first release lacked. Their defaults give way to a user's own keys.
NEW_BINDINGS: list[str] = ["keys.skating.lean", "keys.viewing.mute", "keys.study.highlights"]
NEW_BINDINGS += [f"keys.study.{job}" for job in ("video", "beside", "in_step", "add_clip", "pen")]
NEW_BINDINGS += [
    f"keys.two_players.{player}_{job}"
    for player in ("first", "second")
    for job in ("push", "flat_out", "glide", "brake", "move_in", "move_out", "lean", "hold_wheel")
]
NEW_BINDINGS += ["keys.skating.hold_wheel", "keys.skating.next_choice", "keys.viewing.thinking"]
NEW_BINDINGS += ["keys.skating.exchange", "keys.study.phone"]
NEW_BINDINGS += [f"keys.two_players.{player}_exchange" for player in ("first", "second")]


def current_path(place: SettingPath) -> SettingPath:
    """Return the present path of a setting, which may have been renamed."""
    for old, new in RENAMED.items():
        old_keys = tuple(old.split("."))
        if place[: len(old_keys)] == old_keys:
            return (*new.split("."), *place[len(old_keys) :])
    return place
