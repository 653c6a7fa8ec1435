import pytest

from game.ui import window as desktop
from tests.window import Window


@pytest.fixture
def window(config, capsys):
    window = Window(config)
    yield window
    window.app.close()
    assert "Traceback" not in capsys.readouterr().err


@pytest.fixture(autouse=True)
def windows_are_closed(monkeypatch):
    """A window that is left to the collector takes the focus away in the middle of a later test,
    which pauses its race."""
    opened, opens = [], desktop.Window.__init__

    def noting(own, *arguments):
        opens(own, *arguments)
        opened.append(own)

    monkeypatch.setattr(desktop.Window, "__init__", noting)
    yield
    for each in opened:
        each.close()
