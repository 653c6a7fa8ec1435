"""Where in a field a skater of some rating, in some lane, would usually be."""

import numpy as np

# A skater's luck in a race is logistic. These are equally likely amounts of it, in log-odds.
_SHARES = (np.arange(24) + 0.5) / 24
_LUCK = np.log(_SHARES / (1 - _SHARES))


def chances_of_places(edges: np.ndarray) -> np.ndarray:
    """[race, number of rivals ahead], from each rival's edge over the skater in log-odds, as
    [race, rival]. A smaller field is filled up with NaN."""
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
