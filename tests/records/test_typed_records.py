"""Records that people type: each line is read as it was meant, or refused."""

import pickle
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bura import NotationError, Record, RecordError
from tests.reference import CASES

DECK = (CASES / "record.txt").read_text("utf-8").splitlines()[1]
ACTIONS = ("lead Ts As", "discard 7c Tc", "claim")
PLAY = "\n".join(ACTIONS)


def read(*lines):
    return Record.parse("\n".join(lines))


def actions(*lines):
    return tuple(map(str, read(*lines).actions))


def fault(*lines):
    with pytest.raises(RecordError) as error:
        read(*lines).replay()
    return error.value


@pytest.mark.parametrize(
    "form",
    [
        *("{action} (0:29)", "{action} [0:29]", "{action} 0:29", "{action} - 12:03:44"),
        *("{action} (۰:۲۹)", "{action} (29 s)", "{action} {{as usual}}", "{action} // why: habit"),
        *("{action} (хорошо)", "{action}!?", "{action};", "{action}، # خوب", "{action}! (0:29)"),
        *("0:29 {action}", "[12:03] {action}", "2026-03-01T12:03:44Z {action}"),
        *("{n}.{action}", "{n}){action}", "({n}) {action}", "{n}- {action}", "{n}: {action}"),
        *("{n}... {action}", "{n}\t{action}", "№{n} {action}", "\u200f٣. {action}", "b) {action}"),
        *("Move {n}: {action}", "move #{n} {action}", "Ход {n}: {action}", "حرکت ۱: {action}"),
        *("— {action}", "•{action}", "> {action}", "-> {action}", "| {n} | {action} |"),
        *("seat {seat}: {action}", "  seat {seat}  {action}", "{n}. Seat {seat} - {action}"),
        *("P{seat}: {action}", "{who}: {action}", "{who} (0:29): {action}", "{who} — {action}"),
        *("[01.03.2026 12:03] {who}: {action}", "3/1/26, 4:03 PM - {who}: {action}"),
        *("{n}. {who}： {action} (0:29)", "Move {n}, {who}: {action}"),
        *("{n}th: {action}", "Move: {action}", "Trick {n}:\n{action}", "{action} #1 of many"),
    ],
)
def test_an_action_is_read_whatever_is_written_around_it(form):
    lines = [
        form.format(action=action, n=index + 1, seat=index % 2, who=("Аня", "رضا")[index % 2])
        for index, action in enumerate(ACTIONS)
    ]
    assert actions(DECK, *lines) == ACTIONS


GARBLED = [
    *("laed Ts As", "led Ts As (0:29)", "leads: Ts As", "discrad: 7c Tc", "lead Tx Ax", "clam"),
    *("lead Ts Az (0:29)", "Me: laed Ts As", "Anna: I lead Ts As", "Anna leads the ace of spades"),
    *("Anna: plays Ts As", "Move 1: claimed", "Anna: calim", "Anna: pas", "molotka:", "lead: Zz"),
    *("Я: хожу Т♠ 10♠", "Аня: вскрываюсь", "من: زدم آس پیک", "lead Ts (As)", "#1 lead Ts As"),
    *("Note: claim", "Reason: claim", "Hint: lead Qs", "lead Ts As, discard 7c Tc"),
    *("lead Ts As (then claim)", "laed Ts As, Bob: discard 7c Tc", "Anna: lead Ts As 0:29 ok"),
    *("leadTs As", "Anna #1: lead Ts As", "#3 claim"),
]


@pytest.mark.parametrize("line", GARBLED)
@pytest.mark.parametrize("place", [0, 1, 2], ids=["first", "in the header", "after the deck"])
def test_a_near_miss_of_an_action_is_refused_wherever_it_stands(line, place):
    lines = ["Rules: standard", DECK, *ACTIONS]
    lines.insert(place, line)
    assert fault(*lines).line == place + 1


@pytest.mark.parametrize(
    "line",
    [
        *("Anna: Ts As", "You: I give up", "Move 2: hmm", "Anna: I claim now", "Anna: lead"),
        *("Anna: laed Zz", "lead Zzz (0:29)", "laed Zzz (0:29)", "Ts As", "Anna: claim"),
        *("Player 0: claim", "Player-1: discard 7c Tc", "Me: ۷ پیک", "Bot: claim"),
        *("Bot: discard 7c Tc", "Result: lead Qs"),
    ],
)
def test_among_actions_even_a_faint_likeness_of_one_is_refused(line):
    assert fault(DECK, *ACTIONS[:2], line).line == 4


@pytest.mark.parametrize(
    "line",
    [
        *("House rule: bura_wins=trick", "House rules: Bura takes one trick", "bura_wins=trick"),
        *("Bura wins: trick", "bura-wins trick", "Bura wins the trick only", "burra_wins=trick"),
        *("Ruels: standard bura_wins=trick", "Rulse: trick", "Variant: bura_wnis = trick"),
        *("Variant: trick", "Правила: бура берёт взятку", "قانون میز: بورا فقط دست را می‌برد"),
        *("Game: standard bura_wins=trick", "Note: bura_wins=trick", "1. bura_wins=trick"),
        *("burа_wins=trick", "lead Ts As (bura_wins=trick)", "Rule #1: bura_wins=trick"),
    ],
)
@pytest.mark.parametrize("place", [0, 1], ids=["first", "after the deck"])
def test_a_near_miss_of_a_house_rule_is_refused(line, place):
    lines = [DECK, *ACTIONS]
    lines.insert(place, line)
    assert fault(*lines).line == place + 1


@pytest.mark.parametrize(
    "line",
    [
        *("Event: Molodka Cup", "Note: the claim was rash", "Trump: 6h", "Hand 0: As Ts 6d"),
        *("Seat 0: Anna", "Clock: 10s", "Weather: as cold as ice", "Class: A"),
        *("Note: Bura wins again", "Round: 3", "Started: 12:30", "Site: https://example.org/a#b"),
        *("Клуб: Пиковый валет", "باشگاه: خانهٔ سبز", "Role: host", "Team: Red", "Ruler: Ivan"),
    ],
)
@pytest.mark.parametrize("place", [0, 1, 4], ids=["first", "after the deck", "last"])
def test_other_unknown_keys_are_kept(line, place):
    lines = [DECK, *ACTIONS]
    lines.insert(place, line)
    record, (key, value) = read(*lines), line.split(": ", 1)
    assert (record.fields, tuple(map(str, record.actions))) == ({key: value}, ACTIONS)


@pytest.mark.parametrize(
    "line", ["Claim to fame", "Bura wins again", "Lead story of 1 March", "Claim-Time: 12"]
)
def test_a_heading_may_begin_like_an_action(line):
    assert actions(line, DECK, PLAY) == ACTIONS


@pytest.mark.parametrize("name", ["claim", "pass", "lead Ts As", "bura_wins trick", "Deck"])
def test_a_player_may_have_any_name(name):
    written = str(Record(read(DECK).deck, read(DECK, PLAY).actions, fields={"Player-0": name}))
    assert (read(written).fields, actions(written)) == ({"Player-0": name}, ACTIONS)


@pytest.mark.parametrize(
    "line", ["Player-0: claim", "Ended: claim", "Result: Bura wins the deal", "Seeds: pass house"]
)
def test_a_known_key_after_the_actions_is_not_one_of_them(line):
    record, (key, value) = read(DECK, *ACTIONS[:2], line), line.split(": ")
    assert (record.fields, len(record.actions)) == ({key: value}, 2)


@pytest.mark.parametrize(
    ("lines", "line"),
    [
        (("seat 1: lead Ts As",), 4),
        (("Me: lead Ts As", "Me: discard 7c Tc"), 5),
        (("Boris: lead Ts As",), 4),
        (("Olga: lead Ts As", "Ivan: discard 7c Tc", "Better: claim"), 6),
    ],
)
def test_a_speaker_out_of_turn_is_refused(lines, line):
    error = fault("Player-0: Anna", "Player-1: Boris", DECK, *lines)
    assert (error.line, error.code) == (line, "wrong_speaker")


def test_keys_and_verbs_may_hold_cyrillic_letters_that_look_latin():
    record = read("Rulеs: stаndard burа_wins=triсk", DECK.replace("Deck", "Dесk"), "lеаd Ts Аs")
    assert (record.rules.bura_wins, str(record.actions[0])) == ("trick", "lead Ts As")


@pytest.mark.parametrize("key", ["Deck ", "Deck = ", "deck - ", "DECK\t", "Deck:\n"])
def test_a_deck_needs_no_colon(key):
    assert read(DECK.replace("Deck: ", key), PLAY) == read(DECK, PLAY)


@pytest.mark.parametrize(
    ("old", "new", "line", "code"),
    [
        ("7d", "7x", 1, "not_a_card"),
        ("Qd", "Qx", 2, "not_a_card"),
        ("7h", "Я", 3, "not_a_card"),
        ("Qh", "As", 3, "deck_repeats_and_lacks"),
        (" Qh", "", 1, "deck_lacks"),
    ],
)
def test_a_fault_in_a_wrapped_deck_is_on_its_own_line(old, new, line, code):
    error = fault(textwrap.fill(DECK.replace(old, new), 40), PLAY)
    assert (error.line, error.code) == (line, code)


@pytest.mark.parametrize(
    ("line", "typed"),
    [
        ("LAED 10♠ A♠", "LAED 10♠ A♠"),
        ("lead 10X", "10X"),
        ("lead ۵♠", "۵♠"),
        ("lead بی\u200cبی", "بی\u200cبی"),
        ("lead Т♠, туз пик", "lead Т♠, туз пик"),
        ("2. Lead Дб (0:29)", "Lead Дб"),
        ("Rules: Georgian", "Georgian"),
        ("Rules: bura_wins=Всё", "Всё"),
    ],
)
def test_an_error_quotes_what_was_typed(line, typed):
    error = fault(DECK, line)
    assert (error.line, error.values["typed"]) == (2, typed)
    assert f"'{typed}'" in str(error)


def test_an_error_keeps_its_code_and_values_between_processes():
    error = pickle.loads(pickle.dumps(fault(DECK, "lead Zs")))
    assert (error.line, error.code, error.values) == (2, "not_a_card", {"typed": "Zs"})


def test_a_program_may_make_the_errors_from_a_sentence_alone():
    assert (str(NotationError("no")), NotationError("no").args) == ("no", ("no",))
    error = RecordError("no", 3)
    assert (str(error), error.args, error.code) == ("line 3: no", ("no", 3), "unreadable")


def outcome(*lines):
    try:
        return actions(*lines)
    except RecordError as error:
        return error.line


@given(
    st.text("12۳.)-–:/ ()MeЯن\u200f", max_size=8),
    st.sampled_from(range(len(ACTIONS))),
    st.text("12:.!()[]/ xЯ", max_size=8),
)
def test_whatever_stands_around_an_action_it_is_read_or_its_line_is_refused(before, index, after):
    line = f"{before} {ACTIONS[index]} {after}"
    assert outcome(DECK, *ACTIONS[:index], line) in (ACTIONS[: index + 1], index + 2)


NAMES = {
    "cp1251": "Юрий Ян.Ким Ия Лев Оля Яна Юля Пётр Глеб Эля ЮРИЙ ИВАН ОЛЕГ дима юра Анна-Мария",
    "cp1256": "علي رضا مينا آرش گلي ژاله کاوه هما سام امين منم فاطمة علي\u200cرضا",
    "cp1252": "José Zoë João Ève Çelik Núñez Íñigo Søren Åsa Ñu it’s–€5",
}


@pytest.mark.parametrize(
    ("page", "name"), [(page, name) for page, names in NAMES.items() for name in names.split()]
)
def test_one_short_name_is_enough_to_tell_the_code_page(page, name):
    assert Record.parse(f"Player-0: {name}\n{DECK}".encode(page)).fields == {"Player-0": name}


@pytest.mark.parametrize(
    ("page", "line"),
    [("cp1251", "lead 10п Тп"), ("cp1251", "lead Ts Аs"), ("cp1256", "lead ده پيک، آس پيک")],
)
def test_cards_are_read_in_a_code_page(page, line):
    assert str(Record.parse(f"{DECK}\n{line}\n".encode(page)).actions[0]) == "lead Ts As"


@pytest.mark.parametrize("said", ["Ali: 31!", "ali: resigns"])
def test_what_a_player_says_among_the_actions_is_not_taken_for_a_key(said):
    with pytest.raises(RecordError) as refused:
        Record.parse(f"Player-0: Ali\n{DECK}\nlead Ts As\ndiscard 7c Tc\n{said}\n")
    assert (refused.value.line, refused.value.code) == (5, "not_an_action")
