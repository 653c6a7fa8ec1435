"""What a race pays. It depends on the result alone, and not on how the race was skated."""

import numpy as np

from game.rink.results import UNPLACED, clean_finish, final_places
from game.rink.state import Phase
from game.settings.league import LeagueReward

FURTHEST_BEHIND, FURTHEST_AHEAD = 30.0, 3.0  # s beyond which a margin counts no more
SOLO_REWARD = 12.0  # in a time trial, for each share of the time that is saved
USUAL_SHARE = 0.975  # of the estimated solo time, which a good race takes
SLOWEST = 3.0  # s lost in a sprint beyond which the clock costs no more
FLATTENING = 0.02  # share of the time beyond which each second counts for less


def rewards_of(
    skaters: np.ndarray,
    fell: np.ndarray,
    places: np.ndarray,
    solo_times: np.ndarray,
    sprint: bool,
    weights: LeagueReward,
    by_time: np.ndarray | None = None,
) -> np.ndarray:
    """Rewards [race, seat] for finished races, whose goal was the first `places` [race]. A time
    is compared with the skater's `solo_times` [s]. It counts in a sprint, and it is all that
    counts in a time trial. `by_time` [race] is as for `through_by_time`."""
    present, clean = skaters["phase"] != Phase.ABSENT, clean_finish(skaters)
    rivals, place = present.sum(1, keepdims=True) - 1, final_places(skaters)
    reached = (place != UNPLACED) & (place <= places[:, None])
    beaten = np.where(clean, (rivals + 1 - place) / np.maximum(rivals, 1), 0)

    # The margin is to the rival who decides the goal: the first one out, or the last one in.
    no_finish = skaters["end_time"].max(1, keepdims=True) + FURTHEST_BEHIND
    times = np.where(skaters["phase"] == Phase.FINISHED, skaters["end_time"], no_finish)
    ranked = np.sort(np.where(clean, times, no_finish))
    last_in, first_out = (np.take_along_axis(ranked, n[:, None], 1) for n in (places - 1, places))
    margin = np.clip(
        np.where(reached, first_out, last_in) - times, -FURTHEST_BEHIND, FURTHEST_AHEAD
    )

    if by_time is not None:
        reached |= through_by_time(place == places[:, None] + 1, times / solo_times, by_time)
    in_a_field = weights.goal * reached + weights.beaten * beaten + weights.margin * margin
    if sprint:
        in_a_field += weights.clock * np.maximum(USUAL_SHARE * solo_times - times, -SLOWEST)
    # It flattens but never stops falling, or a skater who dawdles would have nothing to learn from.
    saved = USUAL_SHARE - times / solo_times
    alone = 0.5 + SOLO_REWARD * FLATTENING * np.arcsinh(saved / FLATTENING)
    trouble = weights.penalty * ~clean + weights.fall * fell
    return np.asarray(np.where(rivals, in_a_field, alone) - trouble, np.float32)


def through_by_time(next_placed: np.ndarray, times: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """Who of the `next_placed` [race, seat] goes through. The races stand for the heats of one
    round, so a skater does if their time is among the fastest `shares` [race] of those."""
    ranked = np.sort(times[next_placed])
    faster = np.searchsorted(ranked, times) + 0.5
    return np.asarray(next_placed & (faster < shares[:, None] * len(ranked)))
