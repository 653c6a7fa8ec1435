"""The chance of each place in a field, given how much stronger each rival is."""

import numpy as np

# A skater's luck in a race has a logistic distribution. These are its quantiles, in log-odds.
_SHARES = (np.arange(24) + 0.5) / 24
_LUCK = np.log(_SHARES / (1 - _SHARES))


def chances_of_places(edges: np.ndarray) -> np.ndarray:
    """Returns chances as [race, number of rivals ahead]. `edges` is each rival's advantage in
    log-odds, as [race, rival], and smaller fields are padded with NaN."""
    races, rivals = edges.shape
    chances = np.zeros((races, len(_LUCK), rivals + 1))
    chances[..., 0] = 1
    # Once the skater's own luck is given, the rivals are ahead or behind independently.
    for edge in edges.T:
        ahead = np.nan_to_num((1 + np.tanh((edge[:, None] - _LUCK) / 2)) / 2)
        moved = chances * ahead[..., None]
        chances -= moved
        chances[..., 1:] += moved[..., :-1]
    return np.asarray(chances.mean(1))
