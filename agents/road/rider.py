"""A trained network as a rider, and its file."""

from pathlib import Path
from typing import Self

import numpy as np

from agents.ddqn.layers import Layer, apply_layers, checked_layers, named_arrays
from agents.ddqn.tensor_file import save_tensors
from agents.model_note import ModelNote, open_model
from game.road.observation import OWN_SHADE, RoadObservations, image_shape
from game.road.rules import Move, RoadRules
from game.support.errors import UserError

BRIGHTEST = {"bars": 1, "stacked": OWN_SHADE}  # what each image is divided by


class TrainedRider:
    def __init__(
        self, layers: list[Layer], image: str, rules: RoadRules, name: str = "ddqn"
    ) -> None:
        self.layers, self.image, self.rules, self.name = layers, image, rules, name

    def values(self, images: np.ndarray) -> np.ndarray:
        return apply_layers(self.layers, images / np.float32(BRIGHTEST[self.image]))

    def act(self, observations: RoadObservations) -> np.ndarray:
        return np.asarray(self.values(observations.image(self.image)).argmax(1))

    def save(self, path: Path) -> None:
        note = ModelNote(scene="road", features=self.image, masked=False, rules=self.rules)
        save_tensors(path, named_arrays(self.layers), note)

    @classmethod
    def load(cls, path: Path, name: str, rules: RoadRules) -> Self:
        arrays, note = open_model(path, "road")
        if note.rules is None or note.features not in BRIGHTEST:
            raise UserError(f"{path}: not a trained model, or damaged")
        if note.rules.duel != rules.duel:
            kinds = ("the race against the random rival", "the duel")
            raise UserError(
                f"{path}: trained for {kinds[note.rules.duel]}, not for {kinds[rules.duel]}"
            )
        # A rider copes with any lot: it only changes the energies that it meets.
        theirs, ours = (
            r.model_dump(mode="json", exclude={"energy_lot"}) for r in (note.rules, rules)
        )
        if differences := [f"{k} {theirs[k]}, not {v}" for k, v in ours.items() if theirs[k] != v]:
            raise UserError(
                f"{path}: trained for other rules than road.course ({'; '.join(differences)}). "
                "`train road` makes a rider for yours"
            )
        layers = checked_layers(arrays, image_shape(rules, note.features), len(Move), path)
        return cls(layers, note.features, rules, name)
