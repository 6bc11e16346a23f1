"""Replaying the site's games, and records from elsewhere."""

import pytest

from bura import Record, coach
from bura.records.record import MAX_RECORD_BYTES
from bura.rules.errors import Flaw
from bura.web.flaws import CAUSES
from tests import decks
from tests.site import Site, ok, play_out, refusal
from tests.study.games import RECORD, long_draw, play, rash_claim

ACTIONS = ["lead Ts As", "discard 7c Tc", "claim"]
DECK_LINE = f"Deck: {decks.TRUE_CLAIM}\n"


@pytest.fixture(scope="module")
def paste(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("replays") / "bura.sqlite3") as site:
        client = site.client()
        yield lambda record, **query: client.post("/replays", content=record, params=query)


def test_each_stop_cuts_the_history_to_what_that_seat_had_seen(site):
    player = site.guest()
    game = long_draw(site, player)
    replay = ok(player.get(f"/games/{game['id']}/replay"))
    record = Record.parse(player.get(f"/games/{game['id']}/record").text)
    assert (replay["ended"], replay["winner"], replay["seat"]) == ("exhausted", None, 0)
    assert len(replay["stops"]) == len(record.actions) + 1
    for played, stop in enumerate(replay["stops"]):
        deal = Record(record.deck, record.actions[:played]).replay()
        assert (stop["turn"], stop["stock"]) == (deal.turn, deal.view(0).stock)
        for seat in (0, 1):
            sent = replay["views"][seat]["history"][: stop["events"]]
            told = [" ".join((f"{e['seat']}:", e["kind"], *e["cards"])) for e in sent]
            assert told == [str(event) for event in deal.view(seat).history]


@pytest.mark.parametrize("route", ["replay", "review", "honesty"])
def test_nothing_is_shown_of_a_game_that_is_running(site, route):
    player = site.guest()
    first, _, between_people = site.table()
    for game in (play(site, player, decks.TRUE_CLAIM), between_people):
        for asker in (player, first, site.client()):
            assert refusal(asker.get(f"/games/{game['id']}/{route}")) == (409, "game_not_over")
    assert refusal(player.get(f"/games/nothing/{route}")) == (404, "no_such_game")


def test_anyone_with_the_link_may_replay_and_each_player_gets_their_own_seat(site):
    *players, game = site.table()
    play_out(players, game)
    askers = (*players, site.guest(), site.client())
    seats = [ok(asker.get(f"/games/{game['id']}/replay"))["seat"] for asker in askers]
    assert seats == [0, 1, None, None]


def test_a_resigned_games_record_is_whole_until_it_loses_a_trick(site, paste):
    player = site.guest()
    game = player.await_turn(play(site, player, decks.TRUE_CLAIM, "lead Ts As"))
    ok(player.post(f"/games/{game['id']}/resign"))
    text = player.get(f"/games/{game['id']}/record").text
    whole, cut = ok(paste(text)), ok(paste(text[: text.index("discard")]))
    assert (whole["ended"], whole["winner"], whole["bot"]) == ("resigned", 1, "steady@1")
    assert ok(paste(whole["record"])) == whole
    assert (cut["ended"], cut["winner"], cut["actions"]) == ("unfinished", None, ["lead Ts As"])


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("utf-8-sig", "نیلوفر"),
        ("utf-16", "نیلوفر"),
        ("utf-16-be", "Ольга"),
        ("utf-32", "Ольга"),
        ("cp1251", "Анастасия"),
        ("cp1256", "شهرام"),
        ("cp1252", "Renée"),
    ],
)
def test_a_file_reads_the_same_in_every_encoding(paste, encoding, name):
    replay = ok(paste(f"Player-0: {name}\n{RECORD}".replace("\n", "\r\n").encode(encoding)))
    assert (replay["players"], replay["actions"]) == ([name, None], ACTIONS)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_record_cut_anywhere_after_its_deck_replays_as_far_as_it_goes(paste, encoding):
    head = f"Ended: claim\n{DECK_LINE}lead 10♠ A♠\n"
    data = f"{head}discard 7♣ 10♣".encode(encoding)
    for end in range(len(head.encode(encoding)), len(data)):
        replay = ok(paste(data[:end]))
        assert (replay["ended"], replay["actions"]) == ("unfinished", ACTIONS[:1]), end


FAULTS = [
    (f"{DECK_LINE}lead Ts 6d\n", "Line 2 of the record: “lead 6d Ts” cannot be played. The cards"),
    (f"{RECORD}claim\n", "Line 6 of the record: “claim” cannot be played. The game is over."),
    (f"{DECK_LINE}lead Zs\n", "Line 2 of the record: “Zs” is not a card."),
    (f"{DECK_LINE}jump\n", "Line 2 of the record: “jump” is not an action."),
    (f"{DECK_LINE}don't\n", "Line 2 of the record: “don't” is not an action."),
    (f"{DECK_LINE}lead\n", "Line 2 of the record: “lead” needs cards after it."),
    (f"{DECK_LINE}claim As\n", "Line 2 of the record: “claim” takes no cards."),
    (f"{DECK_LINE}lead As As\n", "Line 2 of the record: “lead As As” names a card twice."),
    (DECK_LINE * 2, "Line 2 of the record: “Deck” is given twice."),
    (RECORD.replace("Tc", "As", 1), "Line 1 of the record: The deck repeats As and lacks Tc."),
    (RECORD.replace("Tc", "Tc Tc", 1), "Line 1 of the record: The deck repeats Tc."),
    (RECORD.replace(" Tc", "", 1), "Line 1 of the record: The deck lacks Tc."),
    (f"Format: 9\n{RECORD}", "Line 1 of the record: It is in a format that this site does not"),
    (f"Rules: georgian\n{RECORD}", "Line 1 of the record: There is no game “georgian”"),
    (f"Rules: standard bura_wins=x\n{RECORD}", "Line 1 of the record: The option bura_wins cannot"),
    (f"{DECK_LINE}lead Тs\n", "Line 2 of the record: “Тs” mixes alphabets"),
    (f"{DECK_LINE}Note: claim\n", "Line 2 of the record: “Note: claim” could be an action or"),
    (f"{DECK_LINE}seat 1: claim\n", "Line 2 of the record: “seat 1” is not the one to act here."),
    (f"Variant: trick\n{RECORD}", "Line 1 of the record: “Variant: trick” looks like a house rule"),
    (f"{DECK_LINE}lead 'x' needs cards\n", "Line 2 of the record: “'x'” is not a card."),
    (f"{DECK_LINE}lead {{0}}\u202e\x1bs\n", "Line 2 of the record: “\ufffds” is not a card."),
    (f"{DECK_LINE}lead ۵ پیک\n", "Line 2 of the record: “۵” is not a card."),
    ("a:b\n" * 250_000, "This record cannot be replayed. It has more than 5,000 lines."),
    ("", "This record cannot be replayed. It has no “Deck:” line"),
    (b"\xff\xfe\x00\xd8a\x00b\x00c\x00", "This record cannot be replayed. The file is damaged"),
]


@pytest.mark.parametrize(("record", "message"), FAULTS, ids=range(len(FAULTS)))
def test_a_fault_is_named_with_its_line_and_cause_in_each_language(paste, record, message):
    answer = paste(record)
    assert refusal(answer) in ((422, "bad_record"), (422, "bad_record_line"))
    assert answer.json()["message"].startswith(message)
    for language in ("fa", "ru"):
        words = paste(record, lang=language).json()["message"].lower().split()
        assert not {"the", "is", "a", "not", "record"} & set(words)


def test_every_flaw_has_a_message_to_translate():
    assert set(CAUSES) == set(Flaw)


def test_an_illegal_action_is_given_as_it_was_read_and_as_it_was_typed(paste):
    message = paste(f"{DECK_LINE}lead Дб\n", lang="ru").json()["message"]
    assert message.index("«lead Qd»") < message.index("«lead Дб»")


def test_headers_give_the_line_at_fault_and_the_encoding(paste):
    answer = paste(f"Player-0: Юрий\n{DECK_LINE}jump\n".encode("cp1251"))
    assert set(answer.json()) == {"code", "message"}
    assert (answer.headers["Record-Line"], answer.headers["Record-Encoding"]) == ("3", "cp1251")
    assert "Record-Line" not in paste("no deck").headers


def test_a_short_name_at_the_very_end_is_not_taken_for_half_a_character(paste):
    assert ok(paste(f"{RECORD}Player-0: Лев".encode("cp1251")))["players"] == ["Лев", None]


def test_a_record_may_fill_a_mebibyte_and_no_more(paste):
    full = f"{RECORD}#".encode().ljust(MAX_RECORD_BYTES, b"x")
    assert len(ok(paste(full))["record"]) < 300
    assert refusal(paste(full + b"x")) == (413, "record_too_large")


def test_the_computers_moves_are_worked_out_again_from_its_view(site):
    player = site.guest()
    game = play(site, player, decks.TRUE_CLAIM, "lead Ts As", "claim")
    move = {"hand": ["7c", "Tc", "Td"], "played": "discard 7c Tc", "recomputed": "discard 7c Tc"}
    assert ok(player.get(f"/games/{game['id']}/honesty")) == {
        "moves": [move | {"deal": 1, "seat": 1}]
    }


def test_a_move_that_the_computer_would_not_make_is_shown_up(site):
    player = site.guest()
    game = play(site, player, decks.TRUE_CLAIM, "lead Ts As", "claim")
    with site.database.writing() as connection:
        connection.exec_driver_sql("UPDATE games SET actions = replace(actions, '7c Tc', '7c Td')")
    [move] = ok(player.get(f"/games/{game['id']}/honesty"))["moves"]
    assert (move["played"], move["recomputed"]) == ("discard 7c Td", "discard 7c Tc")


def test_a_pasted_record_gets_the_review_of_the_same_game_on_the_site(site):
    player = site.guest()
    game = rash_claim(site, player)
    text = player.get(f"/games/{game['id']}/record").text
    review = ok(player.get(f"/games/{game['id']}/review"))
    assert review == coach.review(Record.parse(text)).to_json()
    assert ok(player.post("/reviews", json={"record": text})) == review
    assert refusal(player.post("/reviews", json={"record": "x"})) == (422, "bad_record")
