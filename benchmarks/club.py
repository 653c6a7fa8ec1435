"""An invented club's files, and the keys that lead to each screen that chance seldom finds."""

import shutil
from dataclasses import replace
from pathlib import Path

import pygame

from game.athletes.profile import Profile
from game.readers.source import open_source
from game.readers.training.reader import read_training
from game.rebuild.importing import races_in, results_of
from game.season.database import changing
from game.season.reps import add_reps
from game.season.sheet_import import add_sheets
from game.season.squad_naming import change_squad, member_or_newcomer
from game.support import paths
from game.support.documents import save_document
from game.ui import routes
from game.ui.app import App
from game.ui.screens.menu import ITEMS
from game.video.marks import MarkedRace
from game.video.records import update_video_record
from game.video.video import open_video
from tests.videos import numbered

STORED = Path(__file__).parents[1] / "tests" / "stored"
SQUAD = "Eli Lunwick", "Pia Rynwick", "Kai Falholt"
# From the menu: an item or a dropped file, and then keys. `=` is before typed text.
ATHLETE, PLAYLIST = "Season down return =Eli return", "replay l right l escape Playlists return"
WAYS = [
    *(item.name.replace(" ", "_") for item in ITEMS),
    *(
        "Play l",
        "Play return",
        "Watch return 9",
        "replay 9",
        "Road return",
        "road",
        "Drills return",
        "Plan return",
    ),
    *("Meet return", "Meet return return", "Meet down return return", "Meet down return f p"),
    *("Career return =Ada return", "Career down return r", "Career down return return"),
    *("replay", "replay a", "replay b", "replay t", "replay s return return", "replay video"),
    *("replay video return", "sheet", "sheet return", "video", "video d", "video return return"),
    *(PLAYLIST, f"{PLAYLIST} return", f"{PLAYLIST} p", f"{PLAYLIST} p space"),
    f"{PLAYLIST} space t return",
    *(ATHLETE, f"{ATHLETE} return", f"{ATHLETE} return r", f"{ATHLETE} h return"),
    *(
        f"{ATHLETE} l return",
        f"{ATHLETE} p",
        "Season down down return",
        "Season down down down return",
    ),
    *(
        "Season return",
        "Season return return",
        "Season return return return",
        "Season return return g",
    ),
    *(
        "Season return down return",
        "Season down down return tab",
        "Backup return",
        "Backup down return",
    ),
    *("Season end return return", "Season end return down return", "Season end up return"),
    *("Season end up up return", "Season end up up up return", "tests", "tests return", "answers"),
    *("Athletes n =Bo return", "Athletes return q", "Athletes return delete"),
    *("Table n", "Table n return", "Table f", "Table r return", "Table return g", "training"),
    *("training return", "Training o", "Training return", "Training return return"),
    *("Stopwatch l", "Stopwatch n", "Stopwatch return 1 2", "Schedule t space", "Schedule r"),
    *("relay", "relay a", "Relay_plan l", "Relay_plan l tab escape return"),
]


class Club:
    def __init__(self, app: App) -> None:
        self.app, self.video = app, open_video(numbered(Path("heat.mp4"), 500, 10, bang_at=2))
        self.season = results_of(races_in(open_source(paths.SAMPLE_SEASON), app.config).races)[0]
        # As if they were real, and with a second sheet that disagrees or may tell of the same race.
        self.season = [replace(race, invented=False) for race in self.season]
        first, second = self.season[-2:]
        self.doubtful = [
            replace(first, facts=first.facts.with_changes(heat="9")),
            replace(
                second,
                facts=second.facts.with_changes(heat=""),
                results=tuple(r.with_changes(time=None, splits=()) for r in second.results),
            ),
        ]
        sheet = Path("heat.csv")
        sheet.write_text(
            "Name,Lap 1,Lap 2,Lap 3,Lap 4,Lap 5\nA,7.1,9.0,8.8,8.9,9.1\nB,7.3,9.0,8.8,8.9,8.7\n"
        )
        self.training = Path("training.csv")
        self.training.write_text(paths.SAMPLE_TRAINING.read_text().partition("\n")[2])
        self.files = {
            "replay": paths.REPLAYS / "race.replay",
            "road": Path("road.replay").absolute(),
            "relay": Path("relay.replay").absolute(),
            "training": self.training,
            "video": self.video.path,
            "sheet": sheet,
            "tests": paths.SAMPLE_TESTS,
            "answers": paths.SAMPLE_ANSWERS,
            "settings": paths.DEFAULT_CONFIG,
            "model": paths.SHIPPED_MODEL,
        }

    def restock(self) -> None:
        """Random keys delete things and draw on replays, so they only ever get copies."""
        paths.REPLAYS.mkdir(exist_ok=True)
        shutil.copy(paths.MENU_RACE, self.files["replay"])
        shutil.copy(STORED / "road-5.replay", self.files["road"])
        shutil.copy(STORED / "relay-8.replay", self.files["relay"])
        paths.ATHLETES.mkdir(exist_ok=True)
        shutil.copy(STORED / "athlete-2.json", paths.ATHLETES)
        add_sheets([(paths.SAMPLE_SEASON.stem, self.season), ("again", self.doubtful)])
        for name in ("Ada", "Bo", "Cai"):
            profile = Profile.load(STORED / "athlete-2.json").changed(name=name, id="", aliases=())
            save_document(profile, paths.ATHLETES / f"{name}.json", overwrite=True)
        with changing() as database:
            add_reps(database, [read_training(open_source(self.training)).reps])
            members = [member_or_newcomer(database, name, ()) for name in SQUAD]
            change_squad(database, members, (), is_in=True)
        race = MarkedRace(title="heat", gun=2, distance=500)
        for lap in range(5):
            race = race.crossed(1, 9 + 9 * lap).crossed(2, 9.3 + 9 * lap)
        update_video_record(self.video, lambda _: (race,))

    def go(self, visit: int) -> None:
        app, items = self.app, {item.name.replace(" ", "_"): item for item in ITEMS}
        if visit % len(WAYS) == 0:
            self.restock()
        while app.screens:
            app.back()
        app.push(routes.menu(app))
        for step in WAYS[visit % len(WAYS)].split():
            if step in items:
                app.push(items[step].route(app))
            elif step in self.files:
                pygame.event.post(pygame.Event(pygame.DROPFILE, file=str(self.files[step])))
            elif step.startswith("="):
                pygame.event.post(pygame.Event(pygame.TEXTINPUT, text=step[1:]))
            else:
                for kind in (pygame.KEYDOWN, pygame.KEYUP):
                    key = pygame.key.key_code(step)
                    pygame.event.post(pygame.Event(kind, key=key, mod=0, unicode=""))
            app.frame(0)
            while app.screens and (job := app.screens[-1].job):
                job.wait()
                app.frame(0)
            app.frame(0)
