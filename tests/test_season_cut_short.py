"""An import, an undo, a migration and a restore, each killed or out of room at several points."""

import multiprocessing
import os
import signal
from pathlib import Path

import pytest

from game.backup.making import make_backup
from game.backup.restoring import restore
from game.readers.source import open_source
from game.rebuild.importing import races_in, results_of
from game.season.database import changing, reading
from game.season.history import undo
from game.season.races import load_races
from game.season.sheet_import import add_sheets
from game.support import paths
from game.support.errors import UserError
from tests.seasons import rivalry

resource = pytest.importorskip("resource")
pytestmark = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
VERSION_1 = Path(__file__).parent / "stored" / "season-1-of-many-sheets.sqlite"


def stored():
    with reading() as database:
        return [(each.race, each.athletes) for each in load_races(database)]


def undo_last():
    with changing() as database:
        undo(database)


def cut_short(work, size, killed):
    """No file can be written past `size` bytes, as on a full disk. The signal for that can kill."""
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL if killed else signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
    try:
        work()
    except UserError:
        os._exit(2)


@pytest.mark.parametrize("killed", [False, True])
@pytest.mark.parametrize("kind", ["import", "undo", "migration", "restore"])
def test_it_is_done_whole_or_not_at_all(config, tmp_path, kind, killed):
    many, few = (
        results_of(races_in(open_source(file), config).races)[0]
        for file in (paths.SAMPLE_SEASON, rivalry(tmp_path / "rivalry.csv"))
    )
    add_sheets([("few", few)])
    make_backup(tmp_path / "few.zip")
    add_sheets([("many", many[:40])])
    work = {
        "import": lambda: add_sheets([("more", many[40:80])]),
        "undo": undo_last,
        "migration": stored,
        "restore": lambda: restore(tmp_path / "few.zip", "replace"),
    }[kind]
    start = VERSION_1.read_bytes() if kind == "migration" else paths.SEASON.read_bytes()

    def begin():
        for log in tmp_path.glob("season-*"):
            log.unlink()
        paths.SEASON.write_bytes(start)

    begin()
    before = stored()
    work()
    after, endings = stored(), set()
    for size in (1000, 40_000, 100_000, 160_000, 250_000, 400_000):
        begin()
        process = multiprocessing.get_context("fork").Process(
            target=cut_short, args=(work, size, killed)
        )
        process.start()
        process.join()
        endings.add(process.exitcode)
        assert stored() in {0: [after], 2: [before]}.get(process.exitcode, [before, after]), size
    assert endings - {0} == {-signal.SIGXFSZ if killed else 2}
