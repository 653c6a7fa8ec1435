"""The replay buffer: the latest transitions, sampled as short sequences."""

import numpy as np

# Named columns with a row for each transition. A sampled batch is [step, sequence, ...].
Batch = dict[str, np.ndarray]


class ReplayBuffer:
    """A skater's next transition stands `stride` rows after their last. That is 1 where whole races
    are added, and the number of races where all add one step at a time."""

    def __init__(self, capacity: int, sequence_length: int, stride: int = 1) -> None:
        self._offsets = stride * np.arange(sequence_length)[:, None]
        self.rows_needed = stride * sequence_length
        self.capacity = max(capacity, self.rows_needed)
        self.added = 0
        self._columns: Batch = {}

    def __len__(self) -> int:
        return min(self.added, self.capacity)

    def add(self, batch: Batch) -> None:
        count = len(batch["features"])
        slots = (self.added + np.arange(count)[-self.capacity :]) % self.capacity
        for name, rows in batch.items():
            if name not in self._columns:
                self._columns[name] = np.zeros((self.capacity, *rows.shape[1:]), rows.dtype)
            self._columns[name][slots] = rows[-self.capacity :]
        self.added += count

    def sample(self, sequences: int, random: np.random.Generator) -> Batch:
        """A sequence may run past the end of a race, into the start of another."""
        first = random.integers(self.added - len(self), self.added - self._offsets.max(), sequences)
        slots = (first + self._offsets) % self.capacity
        return {name: column.take(slots, 0) for name, column in self._columns.items()}
