"""`python -m benchmarks.stopwatch` times scripted keys in a real window, and then kills the app.

It needs xdotool, and an X display with the pointer in the middle, as Xvfb has it. Six invented
skaters each get four laps.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

MAIN = sys.executable, str(Path(__file__).parents[1] / "main.py")
SKATERS, LAPS = 6, 4
TO_THE_STOPWATCH = "Up", "Return", "Down", "Down", "Return", "Return"
STARTING, SHOWN_WITHIN = 8.0, 0.3  # s


def press(*keys: str) -> float:
    """Returns the time at which xdotool had sent the last key."""
    subprocess.run(["xdotool", "key", "--delay", "0", *keys], check=True)
    return time.perf_counter()


def main() -> None:
    chance, sent = random.Random(0), [list[float]() for _ in range(SKATERS)]
    due = [(9 * n + chance.uniform(0, 1.5), k) for n in range(LAPS + 1) for k in range(SKATERS)]
    with tempfile.TemporaryDirectory() as folder:
        own = os.environ | {"XDG_DATA_HOME": folder}
        names = [f"Invented {n}" for n in range(SKATERS)]
        subprocess.run([*MAIN, "squad", "add", "--new", *names], env=own, check=True)
        app = subprocess.Popen(MAIN, env=own)
        try:
            time.sleep(STARTING)
            under = subprocess.check_output(["xdotool", "getmouselocation"], text=True)
            subprocess.run(["xdotool", "windowfocus", under.rpartition(":")[2].strip()], check=True)
            for key in TO_THE_STOPWATCH:
                press(key)
                time.sleep(1)
            began = time.perf_counter()
            for moment, skater in sorted(due):
                time.sleep(max(began + moment - time.perf_counter(), 0))
                sent[skater].append(press(str(skater + 1)))
            time.sleep(SHOWN_WITHIN)
        finally:
            app.kill()
            app.wait()
        listed = subprocess.check_output([*MAIN, "training", "list", "--json"], env=own)
    kept = {rep["athlete"]: rep["laps"] for rep in json.loads(listed)["reps"]}
    errors = [
        abs(lap - (times[n + 1] - times[n]))
        for name, times in zip(names, sent, strict=True)
        for n, lap in enumerate(kept.get(name, ()))
    ]
    print(f"{len(errors)} of {SKATERS * LAPS} laps were kept, at most {max(errors):.3f} s off")


if __name__ == "__main__":
    main()
