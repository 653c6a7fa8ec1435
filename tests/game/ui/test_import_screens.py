import pygame
import pytest

from game.recordings.library import recordings
from game.support import paths
from game.ui.parts.preview import PreviewScreen
from game.ui.parts.replay import ReplayScreen
from game.ui.screens.result import ResultScreen
from game.ui.screens.sheet_import import ImportScreen
from tests.conftest import CASES
from tests.sheets import SPLITS, wide


def imported(window):
    window.settle()
    assert isinstance(window.screen, PreviewScreen)
    window.keys("return")
    assert isinstance(window.screen, ImportScreen)


def test_a_dropped_sheet_is_imported_and_raced_again(window, tmp_path):
    (tmp_path / "heat.csv").write_text(wide(), encoding="utf-8")
    window.send(pygame.DROPFILE, file=str(tmp_path / "heat.csv"))
    imported(window)
    window.keys("return", "return", "right", "down", "right", "return")
    header = window.screen.race.header
    assert (header.origin.replaced.time, header.entries[1].name) == (SPLITS[1, -1], "You")
    window.wait(65)
    assert isinstance(window.screen, ReplayScreen)
    assert len(recordings(paths.REPLAYS)) == 2


def test_typed_splits_make_a_new_file_unless_the_library_has_that_race(window):
    window.choose("Import")
    window.keys("t")
    for count, last in ((1, "8.40 8.55 8.9"), (2, "8.51 8.72 9.0"), (2, "8.40 8.55 8.9")):
        window.screen.box.set_text(f"<b>Me</b> 7.02 8.81 {last}")
        window.send(pygame.KEYDOWN, key=pygame.K_RETURN, mod=pygame.KMOD_LCTRL, unicode="")
        window.send(pygame.KEYUP, key=pygame.K_RETURN, mod=0)
        window.app.frame(0)
        imported(window)
        window.keys("escape")
        assert [found.header.entries[0].name for found in recordings(paths.REPLAYS)] == [
            "<b>Me</b>"
        ] * count


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx", "a.png"])
def test_a_file_that_is_no_sheet_gets_a_sentence_and_the_window_stays(window, tmp_path, name):
    (tmp_path / name).write_text("hello")
    window.send(pygame.DROPFILE, file=str(tmp_path / name))
    window.settle()
    assert (len(window.app.screens), window.app.notice_is_error) == (1, True)
    assert name in window.app.notice


@pytest.mark.parametrize(("extra", "value"), [("HR", 180), ("Lactate", 9)])
def test_a_sheet_with_a_pulse_or_under_import_is_still_of_splits(window, tmp_path, extra, value):
    laps = "".join(f"A,{n},{time},{value}\n" for n, time in enumerate((7.0, 8.8, 8.4, 8.5, 8.9), 1))
    (tmp_path / "a.csv").write_text(f"Name,Lap,Lap time,{extra}\n{laps}")
    if extra == "Lactate":
        window.choose("Import")
    window.send(pygame.DROPFILE, file=str(tmp_path / "a.csv"))
    imported(window)
    assert len(recordings(paths.REPLAYS)) == 1


def test_typing_over_a_selection_on_a_later_line(window):
    window.choose("Import")
    window.keys("t")
    for step in ("a", pygame.K_RETURN, "7.1", pygame.K_HOME, "b", " ", "c", pygame.K_LEFT, "&lt"):
        if isinstance(step, str):
            window.send(pygame.TEXTINPUT, text=step)
        else:
            window.send(pygame.KEYDOWN, key=step, mod=pygame.KMOD_LSHIFT, unicode="")
        window.settle()
    assert window.screen.box.get_text() == "a\nb &lt"


def change(window, row, label):
    window.screen.move(row - window.screen.chosen)
    window.keys("tab")
    window.pick(label)
    window.settle()


def test_the_preview_mends_headings_and_the_encoding_and_remembers_them(window, tmp_path):
    text = wide(header="Tor,Zawodnik,a,b,c,d,e").replace("선수 다", "Łucja")
    (tmp_path / "a.csv").write_bytes(text.encode("cp1250"))
    window.send(pygame.DROPFILE, file=str(tmp_path / "a.csv"))
    window.settle()
    window.keys("return")
    assert "'a', 'b'" in window.screen.preview.fault
    assert not recordings(paths.REPLAYS)
    change(window, 3, "lap 1, and the times to its right are laps 2, 3 and so on")
    change(window, 0, "Cyrillic (cp1251)")
    assert "Јucja" in [result.name for result in window.screen.preview.race.results]  # noqa: RUF001
    change(window, 0, "Central European (cp1250)")
    imported(window)
    assert recordings(paths.REPLAYS)[0].header.entries[2].name == "Łucja"

    (tmp_path / "b.csv").write_bytes(text.replace("Łucja", "Ąga").encode("cp1250"))
    window.send(pygame.DROPFILE, file=str(tmp_path / "b.csv"))
    window.settle()
    assert window.screen.preview.race.results[2].name == "Ąga"


def test_the_preview_asks_before_it_imports_and_remembers_the_answers(window, listed, tmp_path):
    text = "Date,Name,Result,Status\n03/04/2026,Ada,42.2,EXC\n03/04/2026,Bo,42.9,"
    (tmp_path / "a.csv").write_text(text)
    window.send(pygame.DROPFILE, file=str(tmp_path / "a.csv"))
    window.settle()
    for answer in (("down", "return"), ("return",)):  # 4 March, and a penalty
        window.keys("return", *answer)
        window.settle()
    assert [window.cells(row)[2] for row in (0, 1)] == ["4 March 2026", "a penalty"]
    imported(window)
    (race,) = listed()
    assert (race["date"], race["results"][0]["name"]) == ("2026-03-04", "Bo")
    window.send(pygame.DROPFILE, file=str(tmp_path / "a.csv"))
    window.settle()
    assert not window.screen.preview.questions


def test_a_result_without_a_replay_opens_as_a_board(window, tmp_path):
    (tmp_path / "a.csv").write_text("Event,Team,Time\nRelay,North,4:20.5\nRelay,West,PEN")
    window.send(pygame.DROPFILE, file=str(tmp_path / "a.csv"))
    imported(window)
    window.keys("return")
    assert isinstance(window.screen, ResultScreen)
    assert [result.name for result in window.screen.race.results] == ["North", "West"]


def test_a_lab_file_asks_which_column_is_the_lactate(window):
    window.send(pygame.DROPFILE, file=str(CASES / "lactate_minute.csv"))
    window.settle()
    assert "'lactate_4'" in window.screen.preview.fault
    assert "--column" not in window.screen.preview.fault
    change(window, 4, "lactate")
    window.keys("return")
    assert window.screen.items[0].record.values["lactate"][-1] == 8.5


def test_find_narrows_the_library_to_one_heat(window, command):
    command("import", CASES / "Provincial Championships day 1.csv", "--out", paths.REPLAYS)
    window.choose("Replays")
    window.screen.find("Heat 2")
    assert [found.header.origin.title for found in window.screen.items] == ["heat 2"]
    window.screen.find("ann 500")
    assert [found.header.origin.title for found in window.screen.items] == ["heat 1"]
