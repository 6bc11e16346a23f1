"""An operator for tests, and the command line beside a running site."""

import json

from sqlalchemy import MetaData, select
from typer.testing import CliRunner

from bura.cli import app
from bura.store import idempotency
from tests.site import PASSWORD, ok, play_out, seat_both, together


def admin(site, *arguments, status=0):
    """What `bura admin` prints, on the site's database."""
    words = ["admin", *map(str, arguments), "--database", site.address]
    # On a thread, since Playwright keeps an event loop running on this one.
    (done,) = together(lambda: CliRunner().invoke(app, words, catch_exceptions=False))
    assert done.exit_code == status, done.output
    return done.stderr if status else done.stdout


def operator(site, name="Olga"):
    client = site.account(name)
    admin(site, "add-operator", name)
    return client


def act_on(operator, name, act, /, **body):
    return operator.post(f"/admin/{act}", json={"player": name, **body})


def sign_in(site, name, password=PASSWORD):
    return site.client().post("/sessions", json={"name": name, "password": password})


def page(site, client, path):
    return client.get(site.url + path, headers={"Accept": "text/html"})


def logged(site):
    """Who did what to whom, the earliest first."""
    acts = json.loads(admin(site, "log", "--json", "--most", 1_000))["acts"]
    return [(each["operator"], each["act"], each["player"], each["detail"]) for each in acts][::-1]


def idempotency_records(site):
    """All of them as text, since most of an answer is stored compressed."""
    with site.database.reading() as connection:
        keys = connection.exec_driver_sql("SELECT player_id, route, key FROM answers").all()
        records = [idempotency.get(connection, idempotency.Key(*key)) for key in keys]
    return "\n".join(each.answer + each.fingerprint for each in records)


def tables_holding(site, text):
    tables = MetaData()
    with site.database.reading() as connection:
        tables.reflect(connection)
        return {
            table.name
            for table in tables.sorted_tables
            if any(text in str(tuple(row)) for row in connection.execute(select(table)))
            or (table.name == "answers" and text in idempotency_records(site))
        }


def play_rated(site, first, second):
    *players, game = seat_both(first, second, site.decks)
    return play_out(players, game)


def give_up_to(site, winner, loser, games):
    for _ in range(games):
        game = seat_both(winner, loser, site.decks)[-1]
        ok(loser.post(f"/games/{game['id']}/resign"))
