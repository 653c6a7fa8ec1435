"""The confidence interval of a proportion."""

import math

NORMAL_95 = 1.96


def share_interval(hits: int, count: int) -> list[float]:
    """Return Wilson's 95% interval. scipy has it too, but takes a second to import."""
    centre, spread = hits + NORMAL_95**2 / 2, hits * (count - hits) / count + NORMAL_95**2 / 4
    reach = NORMAL_95 * math.sqrt(spread)
    return [abs(round(end / (count + NORMAL_95**2), 5)) for end in (centre - reach, centre + reach)]
