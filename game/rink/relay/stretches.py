"""When a team chooses: at the apex of each corner, for the half lap up to the next."""


def half_lap_at(progress: float, lap: float) -> int:
    """Return the mark of the straight that an order given at `progress` [m] covers."""
    return max(int(2 * progress / lap + 0.5), 0)
