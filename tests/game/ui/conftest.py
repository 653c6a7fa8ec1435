import pytest

from tests.window import Window


@pytest.fixture
def window(config, capsys):
    window = Window(config)
    yield window
    window.app.close()
    assert "Traceback" not in capsys.readouterr().err
