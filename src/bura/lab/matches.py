"""Whole games between bots under any rules, played by the rule book itself."""

from collections.abc import Sequence

from bura import fair
from bura.bots import Bot
from bura.lab.entrants import describe
from bura.rules import Match, Rules
from bura.rules.cards import format_cards


class Forfeit(Exception):
    """A bot raised an error, or chose an illegal action."""

    def __init__(self, seat: int, fault: str) -> None:
        super().__init__(fault)
        self.seat = seat


def play_game(seated: Sequence[Bot], rules: Rules, secret: bytes) -> Match:
    """The secret fixes every deck and every seed, whoever sits where."""
    match, seeds = Match.start(rules), [fair.HOUSE_SEED] * rules.seats
    while match.winners is None:
        if (seat := match.turn) is None:
            match = match.deal(fair.deck(secret, seeds, rules, len(match.deals) + 1))
            continue
        view, seed = match.view(seat), fair.action_seed(secret, seeds, match.action_count)
        try:
            match = match.play(seated[seat].choose(view, seed))
        except (Exception, SystemExit) as error:
            raise Forfeit(seat, f"{describe(error)} (holding {format_cards(view.hand)})") from error
    return match
