"""Seeds for the property tests: the same in every run, unless `TEST_SEED` asks for others."""

import os
import random

# A check that a sample reached enough, or reached some rare case, holds only for the usual seeds.
FRESH_SEED = os.environ.get("TEST_SEED")


def seeded(seed):
    """For a test that should hold on any seed. `--fresh-seeds` runs each file that imports it."""
    return random.Random(f"{seed} {FRESH_SEED}" if FRESH_SEED else seed)
