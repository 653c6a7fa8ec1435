"""The playback clock. It advances by real time, so the frame rate does not affect it."""

SPEEDS = (0.1, 0.25, 0.5, 1.0, 2.0, 4.0)


class Playback:
    def __init__(self, time: float = 0.0) -> None:
        self.time = time  # s from the gun
        self.speed = 1.0
        self.paused = False

    def advance(self, seconds: float) -> None:
        if not self.paused:
            self.time += seconds * self.speed

    def change_speed(self, steps: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + steps, 0), len(SPEEDS) - 1)]

    @property
    def status(self) -> str:
        return "Paused" if self.paused else "" if self.speed == 1 else f"{self.speed:g}× speed"
