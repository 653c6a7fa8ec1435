"""Damaged copies of good files, for each reader: it may refuse them, but only with a sentence."""

import io
import json
import random
import re
import tempfile
import warnings
import zipfile
from functools import cache
from pathlib import Path

import numpy as np
import openpyxl
import pygame
from pypdf import PdfReader

from game.athletes import summary
from game.athletes.anxiety.assessing import assess_squad
from game.athletes.anxiety.classifier import Classifier
from game.athletes.anxiety.groups import groups_of
from game.athletes.anxiety.questionnaire import load_questionnaire
from game.athletes.anxiety.squad import Squad
from game.athletes.lab.similarity import ThresholdModel
from game.athletes.lab.thresholds import assess_all
from game.athletes.profile import Profile
from game.meeting.playlist import load_playlist
from game.meeting.segments import segments_of
from game.racing.lineup import Lineup
from game.racing.live import LiveRace
from game.racing.road_lineup import RoadLineup
from game.racing.road_live import LiveRoadRace
from game.readers.lab.reader import read_lab
from game.readers.skipped import split_skipped
from game.readers.source import open_source
from game.readers.training.reader import read_training
from game.readers.training.telling_apart import why_it_looks_like_races, why_it_looks_like_training
from game.rebuild.importing import no_usable_race_error, races_in, results_of
from game.recordings.csv_export import write_csv
from game.recordings.replay import Replay
from game.recordings.replay_file import load_replay
from game.settings.config_file import load_config
from game.support import paths
from game.support.errors import UserError
from game.ui.views.look import Look
from game.ui.views.result_board import draw_result_board
from game.ui.views.slide import Slide
from game.ui.views.view import make_view
from game.video.player import Player
from game.video.records import load_known
from game.video.timing import suspect_marks
from game.video.video import open_video
from tests import fuzz_lab, lab
from tests.meets import invented_sheet
from tests.protocols import LAYOUTS, web_page
from tests.squads import PASSINGS, SETS
from tests.videos import H264, HEVC, numbered

STORED = Path(__file__).parent / "stored"
CASES = Path(__file__).parent / "cases"
ODD = [
    *("", "0", "-1", "1", "2", "9", "0.001", "1e99", "-1e99", "1e-300", "99999999999999999999"),
    *(
        "nan",
        "inf",
        "null",
        "true",
        "[]",
        "{}",
        '""',
        '"',
        "1,234",
        "1:2:3:4",
        "9" * 5000,
        "²",
        "٣",
    ),
    *(
        "=1+1",
        "<b>x</b>",
        "$a$",
        "../x",
        "\0",
        "\n",
        ",",
        ";",
        "\t",
        "DNF",
        "rest",
        "김",
        "&a",
        "*a",
    ),
    "[" * 3000,
]
TOKEN = re.compile(rb"[\w.+-]+")
config = cache(load_config)


def damaged(content, chance):
    if content.startswith(b"PK") and chance.random() < 0.9:
        return _with_a_damaged_member(content, chance)
    if content[8:10] == b'{"' and chance.random() < 0.6:  # safetensors: its header, kept in length
        size = int.from_bytes(content[:8], "little")
        header = damaged(content[8 : 8 + size], chance)
        return len(header).to_bytes(8, "little") + header + content[8 + size :]
    for _ in range(chance.choice((1, 1, 1, 2, 5))):
        lines, at = content.splitlines(True) or [b""], chance.randrange(len(content) + 1)
        kind, tokens = chance.random(), list(TOKEN.finditer(content[:100_000]))
        if kind < 0.65 and tokens:
            old, other = chance.choices(tokens, k=2)
            new = chance.choice((chance.choice(ODD).encode(), other[0], old[0][:-1], old[0] + b"0"))
            content = content[: old.start()] + new + content[old.end() :]
        elif kind < 0.8:
            n = chance.randrange(len(lines))
            lines[n : n + chance.choice((0, 1, 5))] = chance.choices(
                lines, k=chance.choice((0, 1, 3))
            )
            content = b"".join(lines)
        elif kind < 0.95:
            noise = chance.randbytes(chance.choice((1, 4, 16)))
            content = content[:at] + noise + content[at + len(noise) :]
        else:
            content = content[:at]
    return content


def _with_a_damaged_member(content, chance):
    source, out = zipfile.ZipFile(io.BytesIO(content)), io.BytesIO()
    names = source.namelist()
    victim = chance.choice(
        [*names, *[n for n in names if re.search("header|sheet1|content.xml", n)] * len(names)]
    )
    with zipfile.ZipFile(out, "w") as copy:
        for name in names:
            member = source.read(name)
            if name == victim and name.endswith(".npy") and chance.random() < 0.7:
                array, stored = np.load(io.BytesIO(member)), io.BytesIO()
                rows = slice(chance.choice((0, chance.randrange(len(array) + 1))), None)
                array[rows] = np.array(chance.choice((0, 1, -1, 3, 99, 9e4, -9e4))).astype(
                    array.dtype
                )
                np.save(stored, array)
                member = stored.getvalue()
            elif name == victim:
                member = damaged(member, chance)
            copy.writestr(name, member)
    return out.getvalue()


def _workbook(text):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for line in text.splitlines():
        book.active.append(line.split(","))
    book.save(out)
    return out.getvalue()


def _head(path, lines):
    return "\n".join(path.read_text(encoding="utf-8").splitlines()[:lines])


def _positions():
    with tempfile.TemporaryDirectory() as folder:
        replay = LiveRace(Lineup(222, 0, skaters=2), config()).run()
        write_csv(replay, Path(folder) / "p.csv", 0, replay.duration)
        return (Path(folder) / "p.csv").read_bytes()


def _skate(own, pilot="scripted"):
    race = LiveRace(Lineup(own.race.distance, 0, pilot=pilot), own)
    for _ in range(10):
        race.step()


def _show(path):
    replay, screen = load_replay(path), pygame.Surface((640, 360))
    look = Look(seat=0) if isinstance(replay, Replay) else Look(images=True)
    for view in (
        make_view(replay, screen.size, 0.5, config().display, each) for each in (Look(), look)
    ):
        for share in (0, 0.6, 1):
            view.draw(screen, replay, share * replay.duration)
        if isinstance(replay, Replay):
            draw_result_board(screen, screen.get_rect(), 1, replay.header)
        else:
            view.draw_result(screen, replay)


def _videos():
    with tempfile.TemporaryDirectory() as folder:
        files = [
            numbered(Path(folder) / name, 40, 30, *codec, bang_at=0.5)
            for name, codec in (("a.mp4", H264), ("b.mov", HEVC))
        ]
        return [(file.suffix, file.read_bytes(), _watch) for file in files]


def _watch(path):
    player = Player(open_video(path), 8000)
    for share in (1, 0.3):
        player.exact_picture(share * player.video.duration)
    player.sound.samples(0, 800, wait=True)
    player.release()


def _present(path):
    playlist, screen = load_playlist(path), pygame.Surface((640, 360))
    unasked = playlist.with_changes(
        clips=[clip.with_changes(ask_at=None) for clip in playlist.clips]
    )
    video = load_replay(STORED / "rink-7.replay").header.video.fingerprint
    for segment in segments_of(unasked, STORED / path.name, without=[video]):
        Slide(segment, 3, None, screen.size, 1).draw(screen, segment.end)


def _time(path):
    for race in load_known(path).races:
        suspect_marks(race, config().track)


def _ride(path):
    LiveRoadRace(RoadLineup(0, str(path)), config()).run()


def _thresholds(path, **more):
    json.dumps(
        [test.as_dict for test in assess_all(read_lab(open_source(path)).records[:2], "", **more)],
        allow_nan=False,
    )


def _answers(path, model=None, **more):
    squad = Squad.read(path, load_questionnaire(**more))
    json.dumps([row.as_dict for row in assess_squad(squad, model)], allow_nan=False)


def _profile(path):
    profile = Profile.load(path)
    summary.threshold_words(profile), summary.pressure_words(profile), summary.body_words(profile)


def _training(path):
    source = open_source(path)
    why_it_looks_like_races(source), why_it_looks_like_training(source)
    json.dumps([(rep.figures, rep.words) for rep in read_training(source).reps], allow_nan=False)


def _stored(name, read):
    return Path(name).suffix, (STORED / name).read_bytes(), read


def _sheets():
    sheet, typed = _head(paths.SAMPLE_SHEET, 6), "A 6.95 8.80 8.36 8.52 8.81\nB 7.1 8.8 8.4 8.5 8.9"
    pasted = "Lap\tA\tB\n1\t[1] 7.00 (7.00)\t[2] 7.20 (7.20)\n2\t[1] 15.80 (8.80)\tPEN"
    pasted += "\n3\t24.30\n4\t32.90\n5\t41.80"
    long = lab.as_csv("Heat,Lane,Name,Lap,Time", [(1, 1, "A", n, 9 * n - 2) for n in range(1, 6)])
    files = [(".csv", text.encode()) for text in (sheet, typed, pasted, long)]
    files += [(".csv", invented_sheet(seed, seed % 2 * 0.3)[1].encode()) for seed in range(6)]
    return [(*file, import_first) for file in files] + _cases("marks.csv", "results_heading.csv")


def import_first(path):
    """Reads all its races, and rebuilds the first."""
    found, skipped = split_skipped(races_in(open_source(path), config()).races)
    json.dumps(
        [r.model_dump() for each in (*found, *skipped) if each.race for r in each.race.results],
        allow_nan=False,
    )
    replays, failed = split_skipped(race.replay() for race in found[:1])
    if not replays and not any(each.race and each.reason == "it has no splits" for each in skipped):
        raise no_usable_race_error(str(path), skipped + failed)


def _cases(*names):
    return [(Path(name).suffix, (CASES / name).read_bytes(), import_first) for name in names]


def _some_races():
    return results_of(races_in(open_source(paths.SAMPLE_SEASON), config()).races)[0][:7]


def _protocols():
    """Unpacked, so that the damage reaches their text and its positions."""
    papers = [layout(_some_races()) for layout in LAYOUTS.values()]
    for paper in papers:
        paper.compress = False
    made = [(".pdf", bytes(paper.output()), import_first) for paper in papers]
    return [*made, *_cases("reading/club_protocol.pdf")]


def _copied():
    papers = [io.BytesIO(layout(_some_races()).output()) for layout in LAYOUTS.values()]
    texts = [
        "\n".join(page.extract_text(extraction_mode="layout") for page in PdfReader(paper).pages)
        for paper in papers
    ]
    texts += [re.sub(" +", " ", text) for text in texts]
    return [(".txt", text.encode(), import_first) for text in texts]


def _lab_files():
    steps, answers = _head(paths.SAMPLE_TESTS, 10), _head(paths.SAMPLE_ANSWERS, 14).encode()
    breaths = [
        (f"00:{n // 20:02}:{n % 20 * 3:02}", 90 + n, 900 + 30 * n, 700 + 35 * n, 25 + n)
        for n in range(99)
    ]
    matrix = b",physical,competition,cognitive\nphysical,1,1/2,2\ncompetition,2,1,4\ncognitive,,,1"
    sample, points = (
        paths.SAMPLE_ANSWERS,
        lab.as_csv("x,y", [(n % 7, n * n % 5 / 2) for n in range(20)]),
    )
    return [
        (".csv", steps.encode(), _thresholds),
        (".xlsx", _workbook(steps), _thresholds),
        (".csv", lab.as_csv("t,HR,VO2,VCO2,VE", breaths).encode(), _thresholds),
        (".csv", answers, _answers),
        *(
            (".csv", each, lambda p: groups_of(Squad.read(p, load_questionnaire())).descriptions)
            for each in (answers, points.encode())
        ),
        (".csv", paths.QUESTIONNAIRE.read_bytes(), lambda path: _answers(sample, questions=path)),
        (".csv", matrix, lambda path: _answers(sample, weights=path)),
        _stored("athlete-1.json", _profile),
    ]


# For each, its good files: the ending, the content, and what reads and then uses it.
READERS = {
    "settings": lambda: [
        (".yaml", paths.DEFAULT_CONFIG.read_bytes(), lambda path: _skate(load_config(path))),
        _stored("settings.yaml", lambda path: _skate(load_config(path))),
    ],
    "sheets": _sheets,
    "training": lambda: [(".csv", text.encode(), _training) for text in (SETS, PASSINGS)],
    "trajectories": lambda: [(".csv", _positions(), import_first)],
    "workbooks": lambda: _cases("merged_pos_time.xlsx", "penalty.xls", "penalty.ods"),
    "finishlynx": lambda: _cases("lynx.lif"),
    "orbits": lambda: _cases("orbits_passings.csv"),
    "isu": lambda: _cases("isu_nested.json", "reading/tour_archive.json"),
    "pdfs": _protocols,
    "pages": lambda: [
        *_cases("reading/saved_page.html"),
        (".htm", web_page(_some_races()).encode(), import_first),
    ],
    "printed": lambda: [
        *_cases("reading/pdf_text.txt", "reading/event_over_heats.csv"),
        *_copied(),
    ],
    "stopwatches": lambda: _cases(
        *(f"reading/{path.name}" for path in sorted((CASES / "reading").glob("[st][to][og]*")))
    ),
    "kinovea": lambda: _cases("kinovea_text.txt"),
    "tracker": lambda: _cases("tracker_one_mass.txt"),
    "replays": lambda: [
        _stored("rink-1.replay", _show),
        _stored("rink-7.replay", _show),
        _stored("road-1.replay", _show),
        _stored("relay-8.replay", _show),
    ],
    "videos": _videos,
    "meetings": lambda: [_stored("meeting-1.playlist", _present), _stored("video-1.json", _time)],
    "models": lambda: [
        _stored("rink-1.safetensors", lambda path: _skate(config(), str(path))),
        _stored("tree-1.safetensors", lambda path: _skate(config(), str(path))),
        _stored("road-1.safetensors", _ride),
        _stored(
            "thresholds-1.json",
            lambda p: _thresholds(paths.SAMPLE_TESTS, model=ThresholdModel.load(p)),
        ),
        _stored(
            "anxiety-1.json", lambda path: _answers(paths.SAMPLE_ANSWERS, Classifier.load(path))
        ),
    ],
    "lab": _lab_files,
    **fuzz_lab.READERS,
}


def is_accepted(files, seed, folder):
    chance = random.Random(seed)
    suffix, content, read = chance.choice(files)
    path = folder / f"damaged{suffix}"
    path.write_bytes(damaged(content, chance))
    try:
        with warnings.catch_warnings(action="error", category=RuntimeWarning):
            read(path)
    except UserError:
        return False
    return True
