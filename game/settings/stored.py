"""The columns in which replays and profiles hold a body, a rink and a road.

A new field of the engine goes into `added`, with the value that a file without it is to have. Old
races are branched with that value, and so are users' own bodies raced. Renaming or dropping a
column takes a migration: docs/formats.md has the recipe.
"""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BeforeValidator, SerializerFunctionWrapHandler, WrapSerializer

from game.rink.model import Body, Conditions
from game.road.rules import RoadRules
from game.support.migrations import Fields


@dataclass(frozen=True)
class Columns:
    required: tuple[str, ...]  # every file has these
    added: Fields  # by name, the default for a file from before the column

    @property
    def names(self) -> tuple[str, ...]:
        return *self.required, *self.added

    def read(self, stored: Any) -> Any:
        """Whatever is not a file's fields is left for the engine's class to take or refuse."""
        return self.added | stored if isinstance(stored, dict) else stored

    def picked(self, fields: Fields) -> Fields:
        return {name: fields[name] for name in self.names}

    def write(self, value: Any, dump: SerializerFunctionWrapHandler) -> Any:
        return self.picked(dump(value))


BODY = Columns(
    required=(
        "mass",
        "height",
        "aerobic_power",
        "peak_power",
        "reserve",
        "grip",
        "push",
        "top_speed",
    ),
    added={"unevenness": 0.056},
)
TRACK = Columns(
    required=(
        "straight",
        "block_radius",
        "measuring_margin",
        "blocks_per_corner",
        "rink_length",
        "rink_width",
        "rink_corner_radius",
        "first_dot",
        "dot_spacing",
        "dots_per_row",
        "row_spacing",
    ),
    added={},
)
PHYSICS = Columns(
    required=(
        "air_density",
        "drag_area_share",
        "friction_straight",
        "friction_curve",
        "lean_cost",
        "braking",
        "draft_saving",
        "draft_full_gap",
        "draft_reach",
        "draft_width",
        "skater_width",
        "contact_loss",
    ),
    added={
        "felling_speed": 4.0,
        "fall_rate": 0.001,
        "risk_doubling": 0.04,
        "tired_strain": 0.18,
        "touch_strain": 0.2,
        "slide_friction": 0.25,
        "time_down": 5.0,
    },
)
RULES = Columns(
    required=("brush_speed", "slowest_pace", "fastest_reaction", "slowest_reaction", "form_spread"),
    added={"qualifying_places": 2},
)
ROAD_RULES = Columns(
    required=(
        "rows",
        "columns",
        "energy",
        "rival_energy",
        "sidestep",
        "rival_sidestep",
        "slipstream",
        "slipstream_width",
        "duel",
    ),
    added={"energy_lot": 0},
)
CONDITIONS = {"track": TRACK, "physics": PHYSICS, "rules": RULES}


def _read_conditions(stored: Any) -> Any:
    if not isinstance(stored, dict):
        return stored
    return stored | {part: own.read(stored.get(part, {})) for part, own in CONDITIONS.items()}


def _write_conditions(conditions: Conditions, dump: SerializerFunctionWrapHandler) -> Any:
    parts = dump(conditions)
    return {part: own.picked(parts[part]) for part, own in CONDITIONS.items()}


# For the fields of a stored class. In memory, each is the engine's own object.
READ_BODY, WRITE_BODY = BeforeValidator(BODY.read), WrapSerializer(BODY.write)
StoredBody = Annotated[Body, READ_BODY, WRITE_BODY]
StoredConditions = Annotated[
    Conditions, BeforeValidator(_read_conditions), WrapSerializer(_write_conditions)
]
StoredRoadRules = Annotated[
    RoadRules, BeforeValidator(ROAD_RULES.read), WrapSerializer(ROAD_RULES.write)
]
