"""What is stored compactly reads back whole, and no usual query grows with a player's past."""

from hypothesis import given, settings
from hypothesis import strategies as st
from sqlalchemy import text

from bura.cardroom import retries
from bura.store import (
    Database,
    answer_compression,
    coaching,
    games,
    idempotency,
    inboxes,
    migrations,
    moves,
    players,
    stakes,
    tokens,
)
from bura.store.games import Game, Seat
from bura.store.idempotency import Key, Record
from bura.store.statement import driver_of
from tests.study.matches import OLD_REVIEW

MENTIONS = [*idempotency.renaming("سارا", None), *idempotency.renaming("Omid", None)]
PHRASES = st.sampled_from([*MENTIONS, '{"name":"', '"', "\\", "0", "\n", "x" * 100])
TEXTS = st.text(st.characters(codec="utf-8", exclude_characters="\0"), max_size=9)


def test_an_idempotency_record_reads_back_as_it_was_written_or_renamed(address):
    key = Key("player", "route", "key")
    with Database.open(address) as database, database.writing() as connection:
        players.add(connection, "player", "", 0)

        @settings(max_examples=40)
        @given(st.lists(PHRASES | TEXTS).map("".join), st.lists(st.sampled_from(MENTIONS)))
        def check(any_text, mentions):
            for answer in (any_text, named := ("x" * 60).join(mentions)):
                idempotency.remove(connection, key)
                idempotency.add(connection, key, Record("print", answer, 1))
                assert idempotency.get(connection, key) == ("print", answer, 1)
            idempotency.replace(connection, "player", idempotency.renaming("سارا", "Ali"))
            assert idempotency.get(connection, key).answer == named.replace("سارا", "Ali")

        check()


def test_an_answer_that_an_earlier_release_compressed_still_opens():
    stored = bytes.fromhex("58a4246d3c1b83d65f8978cbb15a00de680be8")
    assert answer_compression.decompress(stored) == '{"id":"a","version":1,"kind":"anyone"}'


def test_an_upgrade_keeps_reviews_keys_and_answers_and_spares_every_guest(address):
    answer = '{"creator":{"name":"Omid","is_bot":false},"padding":"%s"}' % ("x" * 200)
    game = Game("game", "friend", "playing", 2, 1, "standard", "", 0, 0, seats=(Seat(0, "guest"),))
    with Database.open(address, migrate=False) as database, database.writing() as connection:
        migrations.upgrade(connection, "0009")
        players.add(connection, "guest", "", 0)
        games.add(connection, game)
        for number in range(250):
            review = {"subject": f"game {number // 2}", "judge": f"judge {number % 2}"}
            insert = text("INSERT INTO reviews VALUES (:subject, :judge, :review, '[]', NULL)")
            connection.execute(insert, review | {"review": f"{OLD_REVIEW[:500]} ♠ {number}"})
        for statement in (
            "tokens VALUES ('digest', 'guest', 0, 'id', NULL)",
            "answers VALUES ('guest', 'route', 'key', 'print', :answer, 1)",
            "moves VALUES ('game', 0, 'a \\ key', 'post', 2, 'claim', 0, NULL, '', FALSE)",
        ):
            connection.execute(text(f"INSERT INTO {statement}"), {"answer": answer})

    with Database.open(address) as database, database.reading() as connection:
        for number in range(250):
            review = coaching.get_review(connection, f"game {number // 2}", f"judge {number % 2}")
            assert review == f"{OLD_REVIEW[:500]} ♠ {number}"
        assert idempotency.get(connection, Key("guest", "route", "key")).answer == answer
        assert idempotency.holders_of(connection, idempotency.renaming("Omid", None)) == {"guest"}
        (move,) = moves.with_key(connection, "game", 0, retries.short_digest("a \\ key"))
        assert move.action == "claim"
        assert tokens.get(connection, "digest").seen_ms is None


def test_every_reference_to_a_player_has_an_index_so_that_clearing_one_scans_nothing(tmp_path):
    with Database.open(str(tmp_path / "site")) as database, database.reading() as connection:
        plan = connection.exec_driver_sql("EXPLAIN QUERY PLAN DELETE FROM players WHERE id = 'a'")
        steps = [row.detail for row in plan]
    assert len(steps) > 20
    assert [step for step in steps if not step.startswith("SEARCH")] == []


def test_finding_a_players_unfinished_games_reads_none_of_their_past(tmp_path):
    with Database.open(str(tmp_path / "site")) as database, database.reading() as connection:
        driver, queries = driver_of(connection), []
        driver.set_trace_callback(queries.append)
        stakes.unfinished(connection, "a", 1)
        stakes.count_open(connection, "a")
        games.inviting(connection, "a", 1)
        inboxes.stamps(connection, ["a", "b"])
        driver.set_trace_callback(None)
        plans = str([driver.execute(f"EXPLAIN QUERY PLAN {each}").fetchall() for each in queries])
    assert "seats_invited" in plans
    assert "stakes_by_player" not in plans
    assert "ix_seats_player_id" not in plans
