"""What is announced in the infield at a tick: the winner, penalties and falls."""

from game.racing.verdict import mishap
from game.recordings.replay import Replay
from game.recordings.standings import final_result
from game.rink.state import TICK, Foul, Phase
from game.sport.result import MARK_WORDS
from game.sport.words import explanation, winner_text, winners

NEWS_TIME = 4.0  # s for which a penalty or a fall is announced
AT_ONCE = 2  # announcements that fit on the commentary's line
PAGE_TIME = 1.3  # s for which they stand, when there are more


def headline_at(replay: Replay, tick: int) -> str:
    """Return the announcements as one line. When there are many, they take turns."""
    news = news_at(replay, tick)
    pages = [" · ".join(news[n : n + AT_ONCE]) for n in range(0, len(news), AT_ONCE)]
    return pages[int(tick * TICK / PAGE_TIME) % len(pages)] if pages else ""


def news_at(replay: Replay, tick: int) -> list[str]:
    """Return the announcements, the most important first."""
    seats = range(len(replay.header.entries))
    lines = [_winner(replay, tick), _lifted_penalty(replay, tick)]
    recent = [i for i in replay.header.incidents if 0 <= round(tick * TICK - i.time, 1) < NEWS_TIME]
    recent = [incident for incident in recent if incident.kind != "recall"]
    lines += [i.ruling for i in sorted(recent, key=lambda i: (i.kind != "penalty", -i.time))]
    announced = {incident.lanes[0] for incident in recent}
    lines += [_trouble(replay, tick, s) for s in seats if replay.header.lanes[s] not in announced]
    return list(filter(None, lines))


def _winner(replay: Replay, tick: int) -> str:
    header, phases = replay.header, replay.states["phase"][tick]
    first = winners(header.results)
    on_ice = [header.seat_of(winner.lane) for winner in first if winner.lane in header.lanes]
    somebody_home = (phases == Phase.FINISHED).any() or (phases != Phase.RACING).all()
    if not (first and somebody_home) or (phases[on_ice] == Phase.RACING).any():
        return ""
    return f"{'Dead heat' if len(first) > 1 else 'Winner'}: {winner_text(header.results)}"


def _lifted_penalty(replay: Replay, tick: int) -> str:
    header, parent = replay.header, replay.header.parent
    if not (parent and parent.result and parent.result.status == "PEN"):
        return ""
    just_begun = 0 <= (tick - parent.tick) * TICK < NEWS_TIME
    if not just_begun or replay.states["foul"][tick, header.featured_seat]:
        return ""
    return f"{parent.result.name} races without the penalty"


def _trouble(replay: Replay, tick: int, seat: int) -> str:
    header, skater = replay.header, replay.states[tick, seat]
    entry, what = header.entries[seat], mishap(skater, header)
    if not what or tick * TICK - what[0] >= NEWS_TIME:
        down = skater["down"] and header.fell_by_the_splits(entry.lane, tick * TICK)
        return f"{entry.name} has fallen, to judge by the splits" if down else ""
    result = final_result(replay, tick, seat)
    mark = f", {MARK_WORDS[result.mark]}" if result and result.mark else ""
    if skater["foul"] == Foul.JUDGED:
        if skater["phase"] == Phase.RACING:
            return f"The penalty for {entry.name} stands"
        return f"Penalty: {entry.name}{mark}"
    _, how = what
    if skater["foul"]:
        return f"Penalty: {entry.name} {how}"
    if result and result.status == "finished":  # only the splits stop here
        ending = f"place {result.place}" if result.place else "finished"
        return f"{entry.name}: {ending}, with no more splits{mark}"
    if result and header.from_splits(seat):
        return f"{entry.name}: {explanation(result, header.results)}"
    return f"{entry.name} {how}{mark}"
