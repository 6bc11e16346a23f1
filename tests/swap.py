"""The swap test: rearrange what a seat cannot know, and nothing that it is told may change.

This file works out for itself which cards a seat has seen. If it asked the view, a view that
leaked a card would only make the test leave that card alone.
"""

from functools import reduce

from bura import Action, Deal, IllegalAction, Match


def twin(deal, seat, rng, tries=40):
    """Another unfinished deal that the seat cannot tell from this one, or None if none is found."""
    witnessed, seen = _witness(deal, seat)
    hidden = [card for card in deal.deck if card not in seen]
    for _ in range(tries):
        swap = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))
        other = Deal.from_deck(
            [swap.get(card, card) for card in deal.deck], deal.rules, deal.leader
        )
        try:
            for action in deal.actions:
                other = other.play(Action(action.kind, [swap.get(c, c) for c in action.cards]))
        except IllegalAction:
            continue
        if other.result is None and other != deal and _witness(other, seat)[0] == witnessed:
            return other
    return None


def match_twin(match, seat, rng):
    """The same for a match, whose earlier deals have been turned up and so stay as they are."""
    other = twin(match.present.deal, seat, rng, tries=3)
    if other is None:
        return None
    *earlier, present = match.deals
    rebuilt = Match.start(match.rules, match.deals[0].opening.leader)
    cards = iter(other.actions)
    calls = ("raise", "accept", "fold")
    actions = [action if action.kind in calls else next(cards) for action in present.actions]
    for deck, played in [
        *((each.deal.deck, each.actions) for each in earlier),
        (other.deck, actions),
    ]:
        rebuilt = reduce(Match.play, played, rebuilt.deal(deck))
    return rebuilt


def whole_history(deal):
    """Every event with its cards, as the seat that it happened to saw it."""
    return tuple(each[each[0].seat] for each in zip(*deal._play.witnessed, strict=True))


def _witness(deal, seat):
    """What someone in that seat saw happen, and the cards that they saw."""
    face_up = ("lead", "beat", "molodka", "bura", "moscow")
    if deal.rules.discards == "open":
        face_up += ("discard", "give_up")
    trump_card = deal.deck[deal.rules.seats * deal.rules.hand_size]
    story, seen = [], {trump_card}
    for event in whole_history(deal):
        is_seen = event.seat == seat or event.kind in face_up
        story.append((event.kind, event.seat, event.cards if is_seen else len(event.cards)))
        seen.update(event.cards if is_seen else ())
    return story, seen
