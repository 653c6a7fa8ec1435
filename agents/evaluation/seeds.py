"""Three ranges of seeds. Users' seeds lie below SEED_LIMIT, so no race that they evaluate was
trained or validated on."""

from game.rink.model import SEED_LIMIT

VALIDATION_SEEDS = SEED_LIMIT  # the first of them
TRAINING_SEEDS = 2 * SEED_LIMIT
LAST_SEED = 2**62
