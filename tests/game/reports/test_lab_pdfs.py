import itertools
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from game.athletes.lab.similarity import PAPER_MODEL
from game.athletes.lab.thresholds import assess_all
from game.athletes.lab.tuning import Tuning
from game.readers.lab import reader
from game.readers.source import open_source
from game.reports.lab import write_tests, write_tuning
from game.support import paths
from tests.pdfs import lines_of, pages_of, rows_of, selectable, words_of


@pytest.fixture(scope="module")
def two_tests():
    records = reader.read_lab(open_source(paths.SAMPLE_TESTS)).records[:2]
    return [(test, (150, 200, 250)) for test in assess_all(records, "sample")]


def test_each_test_has_its_page_and_progress_runs_to_the_end(two_tests, tmp_path):
    shares = []
    write_tests(two_tests, tmp_path / "r.pdf", progress=shares.append)
    pages = pages_of(tmp_path / "r.pdf")
    assert [page[0].text.partition(":")[0] for page in pages] == ["Thresholds"] * 2
    assert selectable(tmp_path / "r.pdf").count("Lactate, mmol/L") == 2
    assert words_of(tmp_path / "r.pdf").count("about 200 W (150 to 250)") == 2
    assert (shares, shares[-1]) == (sorted(shares), pytest.approx(1))


@pytest.mark.parametrize("at", [0, 0.99])
def test_cancelling_keeps_the_old_file_and_leaves_no_draft(two_tests, tmp_path, at):
    def cancel(share):
        if share > at:
            raise KeyboardInterrupt

    (tmp_path / "r.pdf").write_text("old")
    with pytest.raises(KeyboardInterrupt):
        write_tests(two_tests, tmp_path / "r.pdf", True, cancel)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_a_tuning_shows_every_pair(tmp_path):
    names = ["expert", *(f"arithmetic, tuned weights {n}" for n in range(8))]
    estimates = {name: np.array([1.0, 2, 3]) + 2 * n for n, name in enumerate(names)}
    tuning = Tuning(PAPER_MODEL.aerobic, 3, [2.0, 1.0], estimates)
    write_tuning({"aerobic": tuning}, "a model", tmp_path / "r.pdf")
    lines = lines_of(tmp_path / "r.pdf")
    assert set(tuning.comparison[1]) <= set(lines)
    assert "* -16.00" in lines
    rows = [row for page in pages_of(tmp_path / "r.pdf") for row in rows_of(page)]
    assert min(b.left - a.right for row in rows for a, b in itertools.pairwise(row)) > 1.9


def test_the_groups_are_described_in_full(command, tmp_path):
    column = "Hours of sleep in the night before the $first$ race of a competition"
    rows = [f"Skater {n},{4 + n % 2 * 5 + n / 100},{n % 2 * 9 + n / 50}" for n in range(30)]
    (tmp_path / "s.csv").write_text("\n".join([f"Name,{column},Worry", *rows]))
    assert command("anxiety", "cluster", tmp_path / "s.csv", "--out", tmp_path / "r.pdf")[0] == 0
    assert f"high {column}" in words_of(tmp_path / "r.pdf")
    assert len(pages_of(tmp_path / "r.pdf")) == 1


def test_a_profile_has_its_whole_name_and_its_trends(command, tmp_path):
    name = "Maria-Magdalena Wolfeschlegelsteinhausen de la Fontaine-Beauregard"
    command("athlete", "set", name)
    assert command("athlete", "show", name, "--out", tmp_path / "r.pdf")[0] == 0
    assert words_of(tmp_path / "r.pdf").startswith(name)
    assert selectable(tmp_path / "r.pdf").count("nothing yet") == 3


def test_the_labs_screens_do_not_load_the_pdf_libraries():
    script = "import sys, game.reports.lab; print({'fpdf', 'pypdf'} & set(sys.modules))"
    root = Path(__file__).parents[3]
    assert subprocess.check_output([sys.executable, "-c", script], cwd=root).strip() == b"set()"
