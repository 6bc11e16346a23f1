"""Today's client at the released server, which knows nothing of changes."""

import httpx

from bura import bots
from bura.client import Client
from tests.process import ServerProcess, clean_environment


def test_todays_client_moves_over_the_released_servers_socket(
    tmp_path, released_source, monkeypatch
):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    turns, posts, send = [], [], httpx.Client.send

    def note_moves(client, request, **options):
        posts.extend([request] * request.url.path.endswith("/actions"))
        return send(client, request, **options)

    def choose(view, seed):
        turns.append(view)
        return bots.get("steady").choose(view, seed)

    monkeypatch.setattr(httpx.Client, "send", note_moves)
    settings = clean_environment(PYTHONPATH=str(released_source))
    with ServerProcess(tmp_path / "bura.sqlite3", env=settings, cwd=released_source) as old:
        guest = old.guest()
        assert "plays" not in guest.me(), "this is not the released server"
        with Client(old.url, guest.token) as client:
            while len(turns) < 20:
                assert client.play(choose).record.replay().result
    assert len(posts) < len(turns) / 2  # a game's first move may be ready before its socket is
