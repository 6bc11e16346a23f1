"""`bura play` on a pipe, against `steady`."""

import errno
import random
import re
from pathlib import Path

import pytest

from bura import Record, bots, coach
from bura.cli.terminal.advice import advise
from bura.rules.cards import format_cards
from tests import decks
from tests.coach.positions import at_score
from tests.reference import played
from tests.swap import twin


def records():
    return [Record.parse(path.read_bytes()) for path in sorted(Path().glob("*.txt"))]


@pytest.mark.parametrize(
    ("deck", "moves", "said"),
    [
        (decks.FALSE_CLAIM, ["10 a", "claim"], "The claim falls 10 short of 31. Steady wins."),
        (decks.TRUE_CLAIM, ["10 a", "claim"], "The claim is true. You win!"),
        (decks.BURA, ["as"], "You have Bura! Three trumps: 7h 8h 9h."),
        (decks.DEALT_MOSCOW, [], "Moscow ends the deal. You win!"),
        (decks.DEALT_BURA_AGAINST, [], "Bura ends the deal. Steady wins."),
        (decks.DRAW, decks.DRAW_ACTIONS, "It is a draw."),
    ],
)
def test_each_ending_is_told_and_its_record_verifies(play, deck, moves, said):
    assert said in play(*moves, deck=deck).stdout
    (record,) = records()
    assert record.replay().result
    coach.verify(record)


def test_molodka_is_offered_and_told_from_both_sides(play):
    shown = play("6d", "m", deck=decks.MOLODKA).stdout
    assert "4  molodka" in shown
    assert "You have Molodka! The lead goes back, and you lead Kc 10c Ac." in shown
    assert "Steady has Molodka!" in play(*decks.DRAW_ACTIONS, deck=decks.DRAW).stdout


def test_nothing_on_the_screen_changes_when_hidden_cards_are_swapped(play):
    lines = ("cards", "hint", "10 a", "hint", "cards", "kd")
    deal, rng = played(decks.FALSE_CLAIM, "lead Ts As", "discard 7c 7d"), random.Random(1)
    screens = []
    for other in (deal, *(twin(deal, 0, rng) for _ in range(12))):
        led = played(other.deck, "lead Ts As")
        answered = led.play(bots.get("steady").choose(led.view(1), 0))
        # With other cards the computer may answer otherwise, and that the person does see.
        if answered.actions[1].kind == "discard" and not answered.result:
            shown = play(*lines, deck=format_cards(other.deck)).stdout
            screens.append(shown.partition("You resign")[0])
    assert "Steady discards 2 cards face down." in screens[0]
    assert (len(screens) > 5, len(set(screens))) == (True, 1)


def test_a_pipe_gets_no_escape_and_an_old_terminal_no_sign_that_it_lacks(play):
    shown = play("help", "rules", "hint", "cards", "\x1b[2J", flags="--record .").stdout
    assert "│J♣  │" in shown
    assert "\x1b" not in shown
    plain = play("help", "rules", "hint", "cards", "x" * 50, flags="--record .", charset="ascii")
    assert "|Jc  |" in plain.stdout


def test_a_narrow_terminal_is_not_overrun(play, monkeypatch):
    monkeypatch.setenv("COLUMNS", "32")
    shown = play("6d", "rules", "hint", deck=decks.MOLODKA).stdout
    # All but the commitment and the path, which must stay whole to be copied.
    assert len([line for line in shown.splitlines() if len(line) > 32]) == 2


def test_broken_bytes_and_an_endless_line_are_refused_and_the_game_goes_on(play):
    shown = play(b"\xff\xfe", "1" * 1_000_000, "jc").stdout
    assert "is not a card or a move" in shown
    assert shown.count("A move is at most 200 characters.") == 1
    assert "You lead Jc." in shown


def test_each_game_of_a_sitting_is_counted_and_no_file_is_overwritten(play):
    Path("game.txt").write_text("mine")
    shown = play("claim", "", "claim", "no", flags="--record game.txt").stdout
    assert "Games: you 0, Steady 2." in shown
    assert Path("game.txt").read_text() == "mine"
    first, second = (Record.parse(Path(f"game-{n}.txt").read_bytes()) for n in (2, 3))
    assert first.deck != second.deck


def test_a_name_that_ends_in_a_slash_is_a_new_folder(play):
    play(flags="--record games/")
    assert len(list(Path("games").iterdir())) == 1


def test_a_piped_move_may_end_its_line_in_any_way(play):
    assert "The claim is true." in play("\ufeffhelp\r\n10 a\rclaim", deck=decks.TRUE_CLAIM).stdout


def test_records_go_to_the_data_folder_with_their_house_rules(play, tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_data_path", lambda *names, **options: tmp_path)
    shown = play(flags="novice --rules bura_wins=trick").stdout
    (path,) = (tmp_path / "records").iterdir()
    record = Record.parse(path.read_bytes())
    assert str(path) in shown
    assert (record.rules.bura_wins, record.fields["Bot"]) == ("trick", "novice@1")


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("champ", "no bot named 'champ': choose from novice"),
        ("--rules bura_wins=game", "bura_wins is deal or trick"),
        ("--record taken/game.txt", "choose another place with --record"),
        (f"--record {'x' * 300}", "file name too long"),
    ],
)
def test_a_wrong_argument_is_refused_before_any_card_is_dealt(play, flags, said):
    Path("taken").touch()
    done = play(flags=flags)
    assert (done.exit_code, done.stdout) == (1, "")
    assert said in done.stderr


def test_a_record_that_cannot_be_written_is_printed(play, monkeypatch):
    def full(path, text):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("bura.cli.terminal.saving._write_new", full)
    done = play("claim")
    assert (done.exit_code, "no space left" in done.stderr) == (1, True)
    coach.verify(Record.parse(done.stdout[done.stdout.index("Format:") :]))


def test_a_hint_in_a_match_weighs_a_raise_and_the_answer_to_one():
    match = at_score((2, 3), decks.TRUE_CLAIM)
    told = advise("hint", match.view(0))
    assert re.search(r"Your chance of winning the match:\n(.*\n)* +\d+\.\d%  raise", told)
    told = advise("hint", match.play("lead 6d").play("raise").view(0))
    assert "Accepting needs the deal won" in told
    assert set(re.findall(r"%  (\w+)", told)) == {"accept", "fold", "raise"}
