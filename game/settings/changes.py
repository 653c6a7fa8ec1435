"""How the keys of config.yaml have changed, so that a user's own file keeps loading.

A key is written with dots, and may be a whole heading. `bodies.*.grip` is a trait of every body.
What holds for `training` and `road.training` holds within their presets too.
"""

Place = tuple[str, ...]  # a key, after the headings that it stands under

# The old key and the one that took its value, oldest first. If the value's meaning or unit has
# changed too, retire the key instead.
RENAMED: dict[str, str] = {"keys.viewing.images": "keys.viewing.view"}
# Keys that are ignored, each by the last name that it had.
RETIRED: set[str] = set()
# Key bindings that the first release lacked. Their defaults give way to a user's own keys.
NEW_BINDINGS: list[str] = ["keys.skating.lean", "keys.viewing.mute", "keys.study.highlights"]
NEW_BINDINGS += [f"keys.study.{job}" for job in ("video", "beside", "in_step", "add_clip", "pen")]
NEW_BINDINGS += [
    f"keys.two_players.{player}_{job}"
    for player in ("first", "second")
    for job in ("push", "flat_out", "glide", "brake", "move_in", "move_out", "lean")
]

_PRESETS = {("presets",): ("training",), ("road", "presets"): ("road", "training")}


def current_place(place: Place) -> Place | None:
    """Where a setting stands today. None if it is retired."""
    for presets, training in _PRESETS.items():
        preset, within = place[: len(presets) + 1], place[len(presets) + 1 :]
        if within and preset[:-1] == presets:
            moved = _followed((*training, *within))
            if moved is None or moved[: len(training)] != training:
                return None  # a preset holds only settings of training
            return _followed((*preset, *moved[len(training) :]))
    return _followed(place)


def _followed(place: Place) -> Place | None:
    for old, new in RENAMED.items():
        if _is_under(place, old):
            keys = (place[n] if key == "*" else key for n, key in enumerate(new.split(".")))
            place = (*keys, *place[len(old.split(".")) :])
    return None if any(_is_under(place, old) for old in RETIRED) else place


def _is_under(place: Place, dotted: str) -> bool:
    keys = dotted.split(".")
    pairs = zip(keys, place, strict=False)
    return len(place) >= len(keys) and all(key in ("*", own) for key, own in pairs)
