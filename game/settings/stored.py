"""The fields under which replays and profiles store a body, the rink's conditions and a road.

Put a new field of the engine in `added`, with the value that older files are to get. Renaming or
dropping a field takes a migration, which docs/formats.md explains.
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
        """Fill in the defaults. Anything that is not a dict is left for pydantic to judge."""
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
    return stored | {name: part.read(stored.get(name, {})) for name, part in CONDITIONS.items()}


def _write_conditions(conditions: Conditions, dump: SerializerFunctionWrapHandler) -> Any:
    parts = dump(conditions)
    return {part: columns.picked(parts[part]) for part, columns in CONDITIONS.items()}


# Types for the fields of stored models. In memory, each value is the engine's own object.
READ_BODY, WRITE_BODY = BeforeValidator(BODY.read), WrapSerializer(BODY.write)
StoredBody = Annotated[Body, READ_BODY, WRITE_BODY]
StoredConditions = Annotated[
    Conditions, BeforeValidator(_read_conditions), WrapSerializer(_write_conditions)
]
StoredRoadRules = Annotated[
    RoadRules, BeforeValidator(ROAD_RULES.read), WrapSerializer(ROAD_RULES.write)
]
