"""The coach on the page in the other games: hints, reviews, puzzles and progress."""

import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from bura import Match, Record, Rules, coach
from bura.records.ending import result_fields
from tests.browser.test_coach_in_matches import MATCH_CHANCE, UNFILLED
from tests.browser.test_coach_on_a_phone import TRICK_AND_TRUMP, out_of_sight
from tests.browser.test_coach_review_figures import figures
from tests.browser.test_coach_reviews import as_player, faces_up
from tests.reference import stacked
from tests.site import ok
from tests.study.games import begun, finished, played_out, rash_claim, shared_table
from tests.study.matches import set_position

NAMES = ("Ann", "Bob", "Cat", "Dan")


def at_tables(*cases):
    """Each is the rules, a language and a size."""
    looks = [(rules, {"language": language, "size": size}) for rules, language, size in cases]
    return pytest.mark.parametrize(("rules", "look"), looks, ids=map("-".join, cases))


def ask_coach(visit, client, game, **look):
    player = as_player(visit, client, f"/games/{game['id']}", **look)
    player.await_turn()
    player.press("#ask-coach")
    player.press("#use-coach")
    return player


def replay_of(match, fields=None, **query):
    names = {f"Player-{seat}": NAMES[seat] for seat in range(match.rules.seats)}
    record = Record.from_match(match, names | (fields or {}))
    return f"/replay?{urlencode({'record': str(record), **query})}"


def headline(player):
    expect(player("#graph .chart")).to_be_visible()
    return player("#headline").text_content()


@at_tables(
    ("georgian3", "ru", "phone"),
    ("georgian5 seats=4", "fa", "phone"),
    ("burkozel seats=3 to=1", "en", "phone"),
    ("burkozel seats=4", "ru", "sideways"),
)
def test_a_hint_covers_no_card_and_the_count_suits_the_game(visit, site, rules, look):
    client, read = site.guest(), Rules.parse(rules)
    game = begun(site, client, rules)
    game = client.await_turn(ok(client.act(game, game["view"]["legal"][0])))
    player = ask_coach(visit, client, game, **look)
    expect(player("#help .choice")).to_have_count(len(game["view"]["legal"]))
    is_by_match = MATCH_CHANCE[player.language] in player(".choices-head").text_content()
    assert is_by_match == (read.to > 1)
    player.inspect(f"hint-{read.name}-{read.seats}")
    table = f"{TRICK_AND_TRUMP}, .piece.is-up, .plate, #actions"
    assert out_of_sight(player, table, under="#help") == []
    assert out_of_sight(player, "#hand, [data-spot=trick]", under="#actions, .plate") == []

    player("#help input[value=count]").check()
    expect(player("#help .tracker li")).to_have_count(len(read.pack))
    expect(player("#help .meter")).to_have_count(int(read.name == "georgian3"))
    rows = {round(cell.bounding_box()["y"]) for cell in player("#help .tracker li").all()}
    assert len(rows) == 4
    expect(player("#help")).not_to_contain_text(UNFILLED)
    player.inspect(f"count-{read.name}-{read.seats}")


def test_the_count_marks_the_trump_card_that_a_partner_drew(visit, site):
    def if_partner_holds_it(match):
        turns = (
            each.match for each in Record.from_match(match).positions() if each.match.turn == 0
        )
        return next(
            (it for it in turns if "partner_hand" in coach.track(it.view(0)).values()), None
        )

    rules, client = "georgian5 seats=4 to=1", site.guest()
    match = if_partner_holds_it(played_out(rules, if_partner_holds_it))
    game, view = begun(site, client, rules), match.view(0)
    set_position(site, game, match.present.deal.deck, match.present.actions)
    player = ask_coach(visit, client, game, size="desktop")
    player("#help input[value=count]").check()
    places = coach.track(view)
    held = [card for card in places if places[card] == "partner_hand"]
    expect(player("#help li.is-partners")).to_have_count(len(held))
    points = sum(card.points for card in places if places[card] == "unseen")
    expect(player(".tracker-note")).to_have_text(re.compile(f" {points} points.*still to be taken"))
    player.inspect("count-partner")


def test_a_table_shared_with_a_person_has_no_coach_but_its_computers_are_checked(visit, site):
    host, partner, game = shared_table(site)
    player = as_player(visit, (host, partner)[game["seat"] // 2], f"/games/{game['id']}")
    player.await_turn()
    expect(player("#ask-coach")).to_have_attribute("hidden", "")
    ok(partner.post(f"/games/{game['id']}/resign"))
    player.press("#show-check")
    expect(player("#honesty")).to_have_attribute("data-state", "holds")
    assert set(player(".who-held").all_text_contents()) == {"Steady 1", "Steady 2"}


def test_a_long_list_of_leads_shows_the_best_and_the_rest_on_request(visit, site):
    client = site.guest()
    site.decks.append(stacked("6s 8s Js Ks As", "6c 7d 8c 9d Jc", "6h"))
    game = ok(client.create(rules="georgian5 to=1"))
    player = ask_coach(visit, client, game, by="touch")
    expect(player("#help .choice:visible")).to_have_count(6)
    player(".more-choices").scroll_into_view_if_needed()
    player.inspect("hint-long")
    player.press(".more-choices")
    expect(player("#help .choice:visible")).to_have_count(31)
    player.press("#help [data-action='lead 8s Js']")
    expect(player(".grip[aria-pressed=true]")).to_have_count(2)


@at_tables(
    ("georgian5 seats=4 to=1", "fa", "phone"),
    ("burkozel seats=3 to=1", "ru", "phone"),
    ("burkozel seats=4 to=1", "en", "desktop"),
    ("burkozel seats=3 to=1", "fa", "sideways"),
)
def test_a_review_opens_on_a_mistake_and_goes_round_the_table(visit, site, rules, look):
    client, read = site.guest(), Rules.parse(rules)
    game = finished(site, client, rules)
    review = ok(client.get(f"/games/{game['id']}/review"))
    player = as_player(visit, client, f"/games/{game['id']}/replay", **look)
    expect(player(".cost")).to_be_visible()
    expect(player(".choices-head")).not_to_contain_text(MATCH_CHANCE[player.language])
    name = f"review-{read.name}-{read.seats}"
    player.inspect(name)
    assert out_of_sight(player, f".cost, {TRICK_AND_TRUMP}, #hand", under=".transport") == []

    names = set()
    player.press("[data-key=End]")
    for step in range(read.seats):
        own = review["seats"][(game["seat"] + step) % read.seats]
        expect(player("#scores tbody td").nth(1)).to_have_text(
            player.page.evaluate("(n) => n.toLocaleString(navigator.language)", own["mistakes"])
        )
        names.add(player("#my-plate .who").text_content())
        player.press("#swap-seats")
    assert len(names) == read.seats
    expect(player(".study")).not_to_contain_text(UNFILLED)
    player.inspect(f"{name}-end")
    player("#scores").scroll_into_view_if_needed()
    player.inspect(f"{name}-parts")


def test_a_record_of_three_is_seen_from_any_seat_and_with_all_cards_up(visit):
    match = played_out("burkozel seats=3 to=1", is_wanted=lambda match: len(match.winners) == 2)
    player = visit(replay_of(match, seat=2, move=1), size="desktop")
    expect(player(".plate:visible .who")).to_have_text(["Ann", "Bob", "Cat"])
    expect(faces_up(player)).to_have_count(4 + 1)
    player.press("#all-up")
    expect(faces_up(player)).to_have_count(3 * 4 + 1)
    expect(player("#graph .chart")).to_be_visible()
    player.inspect("record-three")
    for seat in (1, 0, 2):
        player.press(f".take-seat[data-seat='{seat}']")
        player.press("[data-key=End]")
        share = 50 if seat in match.winners else 0
        expect(player("#chance-now")).to_have_text(f"{share}%")
        start, *parts, total = figures(player, "#luck-and-skill dd")
        assert (start, start + sum(parts), total) == (33, share, share)
    first, second = (NAMES[seat] for seat in match.winners)
    assert headline(player) == f"{first} and {second} shared the win. The piles were counted."
    points = [str(match.results[0].points[seat]) for seat in (2, 0, 1)]
    expect(player("#judgement tbody td")).to_have_text(points)


def test_a_partnerships_match_is_scored_by_side_and_its_endings_are_told(visit):
    match = played_out("burkozel seats=4 to=4", is_wanted=lambda match: match.score == (2, 4))
    player = visit(replay_of(match, deal=len(match.deals), move=999), size="desktop")
    expect(player("#deals tbody th")).to_have_text([re.compile("Ann.*Cat"), re.compile("Bob.*Dan")])
    expect(player("#deals .total")).to_have_text(["2", "4"])
    assert headline(player) == "Ann and Cat won. The piles were counted. Ann and Cat won the match."
    expect(player("#judgement tbody td")).to_have_text(["93", "0", "27", "4"])
    player.inspect("record-partners")

    race = played_out("georgian5 to=1", is_wanted=lambda match: match.winners == (1,))
    assert headline(player.go(replay_of(race, move=999))) == "Bob won. The pile reached 61."
    left = Match.start(match.rules).deal(match.rules.pack)
    player.go(replay_of(left, result_fields(left, (1, 3), "timeout")))
    expect(player("#headline")).to_have_text("A player ran out of time. Bob and Dan won the match.")


def test_the_moves_of_three_computers_are_checked_and_a_resignation_is_named(visit, site):
    client = site.guest()
    game = begun(site, client, "burkozel seats=4")
    client.await_turn(ok(client.act(game, game["view"]["legal"][0])))
    ok(client.post(f"/games/{game['id']}/resign"))
    player = as_player(visit, client, f"/games/{game['id']}")
    player.press("#show-check")
    expect(player("#honesty")).to_have_attribute("data-state", "holds")
    player.press("#honesty summary")
    assert set(player(".who-held").all_text_contents()) == {"Partner", "Steady 1", "Steady 2"}
    player(".who-held").last.scroll_into_view_if_needed()
    player.inspect("honesty-four")
    player.go(f"/games/{game['id']}/replay?move=999")
    assert headline(player) == "You resigned. Steady 1 and Steady 2 won the match."


@at_tables(("burkozel seats=3", "fa", "phone"), ("georgian5 seats=4", "en", "desktop"))
def test_a_games_puzzles_are_chosen_answered_and_followed_by_more_of_it(visit, rules, look):
    read = Rules.parse(rules)
    player = visit("/puzzles", **look)
    player.inspect("puzzle-books")
    player.press(f".book[href$={read.name}]")
    expect(player(".theme")).to_have_count(len({it.theme for it in coach.puzzles(game=read.name)}))
    player.inspect(f"puzzle-book-{read.name}")
    player.press(".theme[href*=answer]")
    player.await_turn()
    assert coach.puzzle(re.findall(r"/(\w+)\?", player.page.url)[0]).view.rules.name == read.name

    puzzle = next(it for it in coach.puzzles("answer", read.name) if it.view.rules == read)
    player.go(f"/puzzles/{puzzle.id}").await_turn()
    assert len(set(player(".plate:visible .who").all_text_contents())) == read.seats
    player.inspect(f"puzzle-{read.name}")
    player.play(str(puzzle.best))
    expect(player("#answer")).to_have_attribute("data-verdict", "solved")
    expect(player(".study")).not_to_contain_text(UNFILLED)
    player.inspect(f"puzzle-{read.name}-solved")
    with player.page.expect_response("**/puzzles/next?*") as asked:
        player.press("#next-puzzle")
    assert asked.value.json()["view"]["rules"]["name"] == read.name


def test_progress_shows_one_game_at_a_time_and_leads_to_its_puzzles(visit, site):
    client = site.guest()
    rash_claim(site, client)
    finished(site, client, "burkozel seats=3 to=1")
    player = as_player(visit, client, "/progress")
    expect(player("#latest small")).to_have_text(["Burkozel — Three players", "Bura"])
    expect(player("#game-chooser label:visible")).to_have_text(["All games", "Bura", "Burkozel"])
    player.inspect("progress-games")
    player("[name=game][value=standard]").check()
    expect(player("#costs li")).to_have_text([re.compile("Claiming too soon")])
    expect(player("#practise")).to_have_attribute("href", "/puzzles/next?theme=claim")
    player("[name=game][value=burkozel]").check()
    player.page.reload()
    expect(player("#latest small")).to_have_text(["Burkozel — Three players"])
    expect(player("#progress")).not_to_contain_text(re.compile("claim", re.IGNORECASE))
    expect(player("#practise")).to_have_attribute("href", re.compile(r"theme=\w+&game=burkozel$"))
