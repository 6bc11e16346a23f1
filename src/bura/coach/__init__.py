"""Judgement on play: hints, reviews, puzzles, and whether a record is honest.

All of it is plain Python and NumPy, so nobody waits for a compiler.
"""

from bura.coach.critic import load_critic
from bura.coach.decisions import Decision, Fault, Grade, MistakeKind
from bura.coach.estimates import judge
from bura.coach.facts import SENTENCES, Fact, FactCode
from bura.coach.hints import Choice, Hint, hint
from bura.coach.match_reviews import MatchReview, review
from bura.coach.meter import ClaimMeter, claim_meter
from bura.coach.puzzle_book import Puzzle, Theme, UnknownPuzzle, daily_puzzle, puzzle, puzzles
from bura.coach.reviews import MATCH_REVIEW_FORMAT, REVIEW_FORMAT, Review
from bura.coach.scope import JUDGE, MATCH_JUDGE
from bura.coach.stakes import Raising, Stakes
from bura.coach.summaries import SeatSummary
from bura.coach.tracker import Place, track
from bura.records.truncated import read_record
from bura.verification import ComputerMove, computer_moves, verify

__all__ = [
    "JUDGE",
    "MATCH_JUDGE",
    "MATCH_REVIEW_FORMAT",
    "REVIEW_FORMAT",
    "SENTENCES",
    "Choice",
    "ClaimMeter",
    "ComputerMove",
    "Decision",
    "Fact",
    "FactCode",
    "Fault",
    "Grade",
    "Hint",
    "MatchReview",
    "MistakeKind",
    "Place",
    "Puzzle",
    "Raising",
    "Review",
    "SeatSummary",
    "Stakes",
    "Theme",
    "UnknownPuzzle",
    "claim_meter",
    "computer_moves",
    "daily_puzzle",
    "hint",
    "puzzle",
    "puzzles",
    "read_record",
    "review",
    "track",
    "verify",
    "warm_up",
]


def warm_up() -> None:
    """Load now what the first hint, review or puzzle of a single deal would otherwise load."""
    judge()
    load_critic()
    puzzles()
