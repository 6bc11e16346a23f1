"""Ratings: an estimate of each account's skill in each game of the family."""

from bura.cardroom.people.ratings.boards import Rating, rating_in
from bura.cardroom.people.ratings.personal import export, forget
from bura.cardroom.people.ratings.suspects import SuspectPair, suspect_pairs
from bura.cardroom.people.ratings.voiding import void

__all__ = ["Rating", "SuspectPair", "export", "forget", "rating_in", "suspect_pairs", "void"]
