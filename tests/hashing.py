"""Argon2 is slow on purpose, and its real cost would be most of a test's."""

from functools import partial

from argon2 import PasswordHasher

from bura.cardroom.people import passwords


def hash_cheaply(patch):
    """For the sites that this process makes from now on. Checking a hash costs what it says."""
    cheap = partial(PasswordHasher, time_cost=1, memory_cost=1024, parallelism=1)
    patch(passwords, "PasswordHasher", cheap)
