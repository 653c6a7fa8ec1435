import pygame
import pytest

from game import paths
from game.records.library import recordings
from game.ui.scenes.importing import ImportScene
from game.ui.scenes.theatre import TheatreScene
from tests.sheets import SPLITS, wide


def imported(window):
    window.settle()
    assert isinstance(window.scene, ImportScene)
    window.scene.job.exception()
    window.settle()


def test_a_dropped_sheet_is_imported_and_raced_again(window, tmp_path):
    (tmp_path / "heat.csv").write_text(wide(), encoding="utf-8")
    window.send(pygame.DROPFILE, file=str(tmp_path / "heat.csv"))
    imported(window)
    window.keys("return", "return", "right", "down", "right", "return")
    header = window.scene.race.header
    assert (header.origin.replaced.time, header.entries[1].name) == (SPLITS[1, -1], "You")
    window.wait(60)
    assert isinstance(window.scene, TheatreScene)
    assert len(recordings(paths.REPLAYS)) == 2


def test_typed_splits_make_a_new_file_unless_the_library_has_that_race(window):
    window.choose("Import")
    window.keys("t")
    for count, last in ((1, 8.9), (2, 8.8), (2, 8.9)):
        window.scene.box.set_text(f"<b>Me</b> 7.02 8.81 8.40 8.55 {last}")
        window.send(pygame.KEYDOWN, key=pygame.K_RETURN, mod=pygame.KMOD_LCTRL, unicode="")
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
    if isinstance(window.scene, ImportScene):
        window.scene.job.exception()
        window.settle()
    assert (len(window.app.scenes), window.app.notice_is_error) == (1, True)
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
    assert window.scene.box.get_text() == "a\nb &lt"
