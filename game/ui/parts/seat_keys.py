"""The keys and the gamepad's controls of a player's seat, as a race shows them."""

from game.ui.keys import PLAYERS, KeyTable

SEAT_KEYS = {"push": "Push", "flat_out": "Flat out", "glide": "Glide", "brake": "Brake"}
SEAT_KEYS |= {"hold_wheel": "Hold the wheel of the skater ahead"}
SEAT_KEYS |= {"move_in": "Move in", "move_out": "Move out", "lean": "Lean into a corner"}
SEAT_KEYS |= {"exchange": "In a relay: push the next skater"}
TWO_PLAYER_KEYS = SEAT_KEYS.copy()  # Each of two players has these keys.
SEAT_KEYS |= {"push_softer": "A softer push", "push_harder": "A harder push"}
PAD = {"a": "push", "right trigger": "flat_out", "left trigger": "glide", "b": "brake"}
PAD |= {"left": "move_in", "right": "move_out", "right shoulder": "lean"}
PAD |= {"left shoulder": "hold_wheel", "x": "take_over", "y": "exchange", "start": "pause"}


def key_hints(keys: KeyTable, assist: bool, for_two: bool, push: int, is_relay: bool) -> list[str]:
    """Return a line of hints for each player. `push` is the push key's effort level."""
    label = keys.label
    names = ["flat_out", "push", "hold_wheel", "glide", "brake", "move_in", "move_out"]
    if is_relay:
        names.insert(0, "exchange")
    if assist:
        names.append("lean")
    if for_two:
        short = (name.removeprefix("move_").removeprefix("hold_") for name in names)
        captions = {name: words.replace("_", " ") for name, words in zip(names, short, strict=True)}
        hints = ([f"{label(p + name)} {captions[name]}" for name in names] for p in PLAYERS)
        return ["   ".join(parts) for parts in hints]
    parts = [f"{label(n, 2 if n == 'push' else 1)} {n.replace('_', ' ')}" for n in names]
    strength = f"{label('push_softer')} {label('push_harder')} push strength {push}"
    return ["    ".join([*parts, strength])]
