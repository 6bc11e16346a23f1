"""The manual's recipe for the internet, with its own files, followed on loopback."""

import json
import re
import shlex
import shutil
import socket
import ssl
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress

import httpx
import pytest
from websockets.sync.client import connect

from tests.docs.pages import examples
from tests.process import ServerProcess, clean_environment
from tests.services import free_port
from tests.site import PASSWORD, Client, hear, ok, plain_choice, wait_until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the recipe is for Linux")

PAGE, NAME = "docs/running.md", "bura.example"
(UNIT,), (CADDYFILE,) = ([it.text for it in examples(PAGE, kind)] for kind in ("ini", "caddyfile"))
COMMANDS = [line for each in examples(PAGE, "sh") for line in each.text.splitlines()]

# All that the test adds: Caddy's own authority, and nothing that reaches beyond this machine.
ON_LOOPBACK = """{{
    admin off
    local_certs
    skip_install_trust
    ocsp_stapling off
    auto_https disable_redirects
    default_bind 127.0.0.1
    https_port {port}
}}
"""


def program(name):
    found = shutil.which(name)
    assert found, f"these tests need {name}: scripts/test installs it"
    return found


def setting(key):
    return " ".join(re.findall(rf"(?m)^{key}=(.*)", UNIT))


def moved(text, folder):
    """With this environment in place of the recipe's, and that folder for the site's own."""
    return text.replace("/opt/bura", sys.prefix).replace("/var/lib/bura", str(folder))


class Caddy:
    def __init__(self, folder, upstream):
        self.port = free_port()
        self.origin = f"https://{NAME}:{self.port}"
        self._folder = folder
        site = CADDYFILE.replace("127.0.0.1:8731", f"127.0.0.1:{upstream}")
        (folder / "Caddyfile").write_text(ON_LOOPBACK.format(port=self.port) + site)

    @contextmanager
    def running(self):
        options = {"cwd": self._folder, "env": {"HOME": str(self._folder)}}
        adapted = subprocess.run([program("caddy"), "adapt"], capture_output=True, **options)
        assert adapted.returncode == 0, adapted.stderr
        apps = json.loads(adapted.stdout)["apps"]
        servers, policies = apps["http"]["servers"].values(), apps["tls"]["automation"]["policies"]
        assert [each["listen"] for each in servers] == [[f"127.0.0.1:{self.port}"]]
        assert [each["issuers"] for each in policies] == [[{"module": "internal"}]]
        with subprocess.Popen([program("caddy"), "run"], **options) as process:
            try:
                self.trust = wait_until(self._trust_once_serving)
                yield self
            finally:
                process.kill()

    def _trust_once_serving(self):
        root = self._folder / ".local/share/caddy/pki/authorities/local/root.crt"
        with suppress(OSError):
            trust = ssl.create_default_context(cafile=root)  # that authority and no other
            # The threaded socket client can hang if a TLS 1.3 session ticket arrives as it sends.
            trust.maximum_version = ssl.TLSVersion.TLSv1_2
            self.shake_hands(trust)
            return trust

    def shake_hands(self, trust):
        with self._dial() as plain:
            trust.wrap_socket(plain, server_hostname=NAME).close()

    def client(self):
        return Client(
            base_url=f"https://127.0.0.1:{self.port}/api/v1",
            headers={"Host": f"{NAME}:{self.port}", "Origin": self.origin},
            transport=httpx.HTTPTransport(verify=self.trust),
            event_hooks={"request": [lambda request: request.extensions.update(sni_hostname=NAME)]},
        )

    def socket(self, client, game):
        return connect(
            f"wss://{NAME}:{self.port}/api/v1/games/{game['id']}/live",
            sock=self._dial(),
            ssl=self.trust,
            origin=self.origin,
            additional_headers={"Authorization": f"Bearer {client.token}"},
            proxy=None,
        )

    def _dial(self):
        return socket.create_connection(("127.0.0.1", self.port))


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Started with the unit's own command and variables."""
    folder = tmp_path_factory.mktemp("state")
    variables = dict(each.split("=") for each in moved(setting("Environment"), folder).split())
    command = moved(setting("ExecStart"), folder).split()
    database, env = variables["BURA_DATABASE"], clean_environment(**variables)
    with ServerProcess(database, command, env=env) as running:
        running.folder = folder
        yield running


@pytest.fixture(scope="module")
def caddy(server, tmp_path_factory):
    with Caddy(tmp_path_factory.mktemp("caddy"), server.port).running() as running:
        yield running


def test_two_people_play_a_whole_match_over_wss(caddy):
    with caddy.client() as host, caddy.client() as friend, ExitStack() as sockets:
        offer = host.become_guest().offer(rules="standard to=3")
        game = ok(friend.become_guest().join(offer))
        players = (host, friend) if game["seat"] else (friend, host)
        seats = [sockets.enter_context(caddy.socket(each, game)) for each in players]
        views = [hear(seat, "game") for seat in seats]
        while not views[0]["outcome"]:
            version, turn = views[0]["version"], views[0]["view"]["turn"]
            if turn is not None:
                move = {"action": plain_choice(views[turn]["view"]), "version": version}
                seats[turn].send(json.dumps(move))
            views = [hear(seat, "game", version=version + 1) for seat in seats]
        assert views[0]["outcome"]["winners"] in ([0], [1])
        assert [player.me()["held"] for player in players] == ["0.00", "0.00"]


def test_a_client_that_does_not_know_the_authority_refuses_the_certificate(caddy):
    with pytest.raises(ssl.SSLCertVerificationError):
        caddy.shake_hands(ssl.create_default_context())


def test_the_site_believes_caddy_and_so_knows_that_it_is_secure(caddy):
    with caddy.client() as visitor:
        assert "; Secure" in visitor.post("/guests").headers["set-cookie"]
        link = visitor.base_url.join(f"/games/{visitor.become_guest().offer()['id']}")
        assert f'"og:image" content="{caddy.origin}/' in visitor.get(link).text


def test_the_metrics_are_closed_from_outside_only(caddy, server):
    assert "bura_sockets" in httpx.get(f"{server.url}/metrics", trust_env=False).text
    with caddy.client() as visitor:
        for path in ("/metrics", "/metrics/", "/%6detrics"):
            assert visitor.get(visitor.base_url.join(path)).status_code == 404


def test_the_last_step_makes_an_operator_as_the_units_user_beside_the_running_site(caddy, server):
    (made,) = (line for line in COMMANDS if line.startswith("useradd"))
    (last,) = (line for line in COMMANDS if "YOUR_NAME" in line)
    as_user, command = last.split(" -- ")
    assert (as_user, made.split()[-1]) == (f"runuser -u {setting('User')}", setting("User"))
    assert f"--database /var/lib/{setting('StateDirectory')}/" in command
    with caddy.client() as organiser:
        account = {"name": "Sara", "password": PASSWORD}
        ok(organiser.become_guest().post("/accounts", json=account))
        page = organiser.base_url.join("/admin")
        assert organiser.get(page).is_client_error
        words = shlex.split(moved(command, server.folder).replace("YOUR_NAME", "Sara"))
        subprocess.run(words, env=clean_environment(), check=True)
        assert organiser.get(page).status_code == 200


def complaints_about(unit, folder):
    """It only warns of a line that it cannot read, so whatever it says counts."""
    path = folder / "bura.service"
    path.write_text(moved(unit, folder))
    command = [program("systemd-analyze"), "verify", "--recursive-errors=no", path]
    done = subprocess.run(command, capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr


def test_systemd_finds_no_fault_in_the_unit(tmp_path):
    assert complaints_about(UNIT, tmp_path) == (0, "")


@pytest.mark.parametrize(
    ("right", "wrong"),
    [("StateDirectory", "StateDirectry"), ("always", "allways"), ("bin/bura", "bin/buro")],
)
def test_systemd_finds_a_planted_fault(tmp_path, right, wrong):
    assert wrong in complaints_about(UNIT.replace(right, wrong), tmp_path)[1]
