"""The table of routes against the screens themselves. mypy holds the callers to the table."""

import ast
import inspect
import pkgutil
import subprocess
import sys
from pathlib import Path
from types import UnionType
from typing import Union, get_args, get_origin, get_type_hints

import pytest

from game.racing.lineup import Start
from game.support import paths
from game.ui import routes, screens
from game.ui.app import App
from game.ui.route import Route
from game.ui.screen import Screen

ROUTES = {name: route for name, route in vars(routes).items() if isinstance(route, Route)}


def types_of(thing):
    """Its annotations, with the names that its module imports only for mypy."""
    module = inspect.getmodule(thing)
    names = dict(vars(module))
    for node in ast.parse(inspect.getsource(module)).body:
        if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
            exec(ast.unparse(node.body), names)
    return get_type_hints(thing, names)


def alternatives(kind):
    return set(get_args(kind)) if get_origin(kind) in (Union, UnionType) else {kind}


def check(route, needs):
    maker = route.load()
    function = maker.__init__ if inspect.isclass(maker) else maker
    wanted = types_of(function)
    made = maker if inspect.isclass(maker) else wanted["return"]
    assert issubclass(made, Screen)
    for name, given in inspect.signature(maker).bind(App, *needs).arguments.items():
        assert alternatives(given) <= alternatives(wanted[name]), name


@pytest.fixture(scope="module")
def declared():
    return types_of(routes)


@pytest.mark.parametrize("name", ROUTES)
def test_a_route_leads_to_a_screen_that_takes_its_arguments(declared, name):
    check(ROUTES[name], get_args(declared[name])[0])


@pytest.mark.parametrize(
    ("target", "needs", "error"),
    [
        ("nowhere:RaceScreen", [Start], ImportError),
        ("race:Nothing", [Start], AttributeError),
        ("race:RaceScreen", [], TypeError),
        ("race:RaceScreen", [Start, int], TypeError),
        ("race:RaceScreen", [Path], AssertionError),
        ("race:RaceScreen", [Start | None], AssertionError),
    ],
)
def test_a_wrong_route_is_caught(target, needs, error):
    with pytest.raises(error):
        check(Route(target), needs)


def test_every_file_of_screens_has_a_route():
    found = pkgutil.walk_packages(screens.__path__, f"{screens.__name__}.")
    reached = {route.load().__module__ for route in ROUTES.values()}
    assert {module.name for module in found if not module.ispkg} == reached


MENU_ALONE = """
import sys
from pathlib import Path
from game.settings.config_file import load_config
from game.support import paths
from game.ui import launch, routes
paths.PREFERENCES = Path(sys.argv[1])
app = launch.App(load_config())
app.push(routes.menu(app))
app.frame(0)
print(*sys.modules)
"""


def test_the_menu_opens_without_other_screens_or_slow_libraries():
    command = [sys.executable, "-c", MENU_ALONE, paths.PREFERENCES]
    root = paths.DEFAULT_CONFIG.parent
    loaded = subprocess.check_output(command, cwd=root, text=True).split()
    assert not {"numba", "matplotlib", "torch"} & set(loaded)
    assert [name for name in loaded if name.startswith("game.ui.screens.")] == [
        "game.ui.screens.menu"
    ]
