"""Caches what the season knew on the eve of a reviewed race, for the next review.

It is stored in the table `learned`, so any change to an earlier race drops it.
"""

from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np
from pydantic import BaseModel

from game.season.forecast import ForecastTrainer, TrainerState
from game.season.forecast_cache import REVIEW_METHOD, StateRow, cache_transaction, save_states
from game.season.race_chances import RaceChances
from game.season.races import SeasonRace
from game.season.schema import Database, decoding
from game.support.errors import UserError


class _State(BaseModel):
    learning: TrainerState
    races: int
    with_splits: int
    weights: list[list[float]]


@dataclass
class PastState:
    """All that was known after the first `races` races."""

    day: str = ""  # the day of the last of those races
    races: int = 0
    learning: ForecastTrainer = field(default_factory=ForecastTrainer)
    in_race: RaceChances = field(default_factory=RaceChances)

    def learn(self, entered: SeasonRace) -> None:
        self.in_race.learn(entered.race, self.learning.learn(entered))
        self.day, self.races = str(entered.day), self.races + 1

    def packed(self) -> StateRow:
        """Returns the row to store. It must be called at the end of a day."""
        learning, fields = self.learning.state()
        count, weights = self.in_race.count, self.in_race.weights().tolist()
        state = _State(learning=learning, races=self.races, with_splits=count, weights=weights)
        return self.day, state.model_dump_json(), fields


def past_before(database: Database, invented: bool, day: str) -> PastState:
    """Returns the latest cached state from before that day, or else a blank one."""
    query = """SELECT day, state, fields FROM learned
        WHERE invented = ? AND method = ? AND day < ? ORDER BY day DESC LIMIT 1"""
    for last_day, text, fields in database.execute(query, (invented, REVIEW_METHOD, day)):
        with decoding():
            state = _State.model_validate_json(text)
            in_race = RaceChances(state.with_splits, np.array(state.weights))
            learning = ForecastTrainer.resumed(state.learning, fields)
            return PastState(last_day, state.races, learning, in_race)
    return PastState()


def save_past(row: StateRow, invented: bool, revision: str) -> None:
    with suppress(UserError), cache_transaction(revision) as database:
        save_states(database, invented, REVIEW_METHOD, [row], latest_by="rowid")
