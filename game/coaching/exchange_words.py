"""What is said of a relay's exchanges as they happen."""

from game.recordings.replay import Replay
from game.rink.relay.state import Exchange
from game.rink.state import NOBODY
from game.sport.words import name_in_a_sentence

SHOWN = 25  # ticks
AT_AN_EXCHANGE = 20  # ticks after one within which a pass is put down to it

# Braces stand for the skater who is racing afterwards.
_WORDS = {
    Exchange.GOOD: "A good push for {}",
    Exchange.EARLY: "An early push, at arm's length, for {}",
    Exchange.LATE: "A late push, with a bump, for {}",
    Exchange.CROWDED: "A push from the side for {}",
    Exchange.TAG: "{} takes the tag",
    Exchange.NO_TOUCH: "{} goes without a touch",
    Exchange.MISSED: "No exchange: {} skates on",
}


def racer_name(replay: Replay, tick: int, seat: int) -> str:
    assert replay.relay
    return replay.header.entries[seat].members[int(replay.relay.teams["racer"][tick, seat])].name


def exchange_words(replay: Replay, tick: int, seat: int) -> str:
    """Describe the seat's last exchange, for a few seconds. A real relay's are only assumed."""
    if not replay.relay or replay.header.origin:
        return ""
    kind = replay.relay.last_exchange(tick, seat, SHOWN)[1]
    return _WORDS[kind].format(racer_name(replay, tick, seat)) if kind else ""


def trouble_words(replay: Replay, tick: int) -> str:
    """Tell of the latest tag or missed exchange of any team, for a few seconds."""
    if not replay.relay or replay.header.origin:
        return ""
    seats = range(len(replay.header.entries))
    latest = {seat: replay.relay.last_exchange(tick, seat, SHOWN) for seat in seats}
    troubled = [seat for seat in seats if latest[seat][1] in (Exchange.TAG, Exchange.MISSED)]
    if not troubled:
        return ""
    seat = max(troubled, key=latest.__getitem__)
    team, racer = (
        name_in_a_sentence(replay.header.entries[seat].name),
        racer_name(replay, tick, seat),
    )
    if latest[seat][1] == Exchange.TAG:
        return f"{racer} takes the tag for {team}"
    return f"A missed exchange for {team}, and {racer} skates on"


def has_just_exchanged(replay: Replay, tick: int, seat: int) -> bool:
    if not replay.relay:
        return False
    when, kind = replay.relay.last_exchange(tick, seat, AT_AN_EXCHANGE)
    return when != NOBODY and kind != Exchange.MISSED
