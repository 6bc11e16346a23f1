"""A tilde in a path, and a user with no home."""

from pathlib import Path

import pytest

from bura.store import Database

NOWHERE = "~no-such-user/games"

pwd = pytest.importorskip("pwd")


@pytest.fixture(autouse=True)
def database(bura):
    Database.open("default.sqlite3").close()


def names():
    return {path.name for path in Path().iterdir()}


@pytest.mark.parametrize(
    "words",
    [
        ("serve", "--port", 0, "--database", NOWHERE),
        ("audit", "--database", NOWHERE),
        ("audit", "--database", f"sqlite:///{NOWHERE}"),
        ("backup", NOWHERE),
        ("backup", "copy", "--database", NOWHERE),
        ("restore", NOWHERE),
        ("restore", "default.sqlite3", "--database", NOWHERE),
        ("play", "--record", NOWHERE),
        ("mine", NOWHERE),
        ("train", NOWHERE, "--decisions", 1),
        ("replay", NOWHERE),
        ("verify", NOWHERE),
        ("review", NOWHERE),
        ("arena", "steady", f"{NOWHERE}.npz"),
    ],
    ids=lambda words: " ".join(map(str, words)),
)
def test_an_unknown_users_home_is_named_and_no_folder_is_made_for_it(refusal, words):
    assert NOWHERE in refusal(*words)
    assert names() == {"default.sqlite3"}


def test_an_unknown_users_home_is_named_in_a_setting_too(refusal):
    sentence = refusal("audit", env={"BURA_DATABASE": NOWHERE})
    assert "no home folder for ~no-such-user" in sentence


def test_a_tilde_that_the_shell_left_alone_is_the_home_folder(bura, tmp_path):
    home = {"HOME": str(tmp_path)}
    assert bura("play", "--record=~/game.txt", input="quit\n", env=home).exit_code == 0
    assert bura("backup", "~/copy", env=home).exit_code == 0
    assert names() == {"default.sqlite3", "game.txt", "copy"}


def test_a_files_own_name_may_begin_with_a_tilde(bura):
    assert bura("backup", "~monday").exit_code == 0
    assert bura("restore", "~monday", "--database", "new").exit_code == 0
    assert names() == {"default.sqlite3", "~monday", "new"}


def test_a_user_with_no_home_is_told_which_flag_to_give(bura, refusal, monkeypatch):
    for name in ("HOME", "XDG_DATA_HOME", "BURA_DATABASE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(pwd, "getpwuid", {}.__getitem__)
    assert "--database" in refusal("audit")
    assert "--record" in refusal("play")
    assert bura("play", "--record", "game.txt", input="quit\n").exit_code == 0
