import os

from bura.client import Client


def choose(view, seed):
    likely_points = view.points[view.side] + 2 * view.face_down[view.side]
    kinds = {"claim": 3 if likely_points >= 35 else -1, "molodka": 2, "beat": 1}

    def merit(action):
        cost = sum(card.points + 12 * (card.suit == view.trump_card.suit) for card in action.cards)
        return kinds.get(action.kind, 0), len(action.cards), -cost

    return max(view.legal, key=merit)


if __name__ == "__main__":
    for game in Client(os.environ["BURA_SITE"], os.environ["BURA_TOKEN"]).accept_challenges(choose):
        print(game, flush=True)
