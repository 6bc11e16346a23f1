"""Bura as a user gets it: in a new environment outside the checkout, with no extras."""

import json
import re
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest
import typer

from bura.cli import app
from tests.packaging.imports import HEAVY, LIGHT_USES, loaded_by
from tests.process import ServerProcess, clean_environment
from tests.site import ok, wait_until

pytestmark = [pytest.mark.installs, pytest.mark.slow]

ROOT = Path(__file__).parents[2]
RECORD = ROOT / "examples" / "record.txt"


class Installation:
    def __init__(self, folder, source):
        self.folder = folder
        venv.create(folder / "venv", with_pip=True, symlinks=sys.platform != "win32")
        paths = sysconfig.get_paths("venv", {"base": folder / "venv", "platbase": folder / "venv"})
        self.python, self.command = (Path(paths["scripts"], name) for name in ("python", "bura"))
        self.libraries = Path(paths["purelib"])
        environment = clean_environment(XDG_DATA_HOME=str(folder))
        for name in ("PYTHONPATH", "PYTHONDONTWRITEBYTECODE"):
            environment.pop(name, None)
        self.options = {"cwd": folder, "env": environment}
        pinned = ("--constraint", ROOT / "constraints.txt")
        self.run(self.python, "-m", "pip", "install", "--no-compile", *pinned, source)

    def run(self, *command, status=0, typed=""):
        words = list(map(str, command))
        done = subprocess.run(words, input=typed, capture_output=True, text=True, **self.options)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stderr if status else done.stdout

    def bura(self, *arguments, **options):
        return self.run(self.command, *arguments, **options)

    def package(self):
        found = self.run(self.python, "-c", "import bura; print(bura.__file__)")
        return Path(found.strip()).parent


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built from the sdist, so whatever it holds, the sdist does too."""
    folder = tmp_path_factory.mktemp("dist")
    subprocess.run([sys.executable, "-m", "build", "--outdir", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def installed(wheel, tmp_path_factory):
    return Installation(tmp_path_factory.mktemp("wheel"), wheel)


@pytest.fixture(scope="module")
def database(installed):
    play_the_champion(installed)


def play_the_champion(installed):
    """Leaves the server's database and the game's record in the installation's folder."""
    file = installed.folder / "games.sqlite3"
    with ServerProcess(file, (installed.command, "serve"), **installed.options) as server:
        guest = server.guest()
        game = guest.finish(ok(guest.create(opponent="champion")))
        record = guest.get(f"/games/{game['id']}/record").content
    (installed.folder / "game.txt").write_bytes(record)


def test_the_wheel_holds_every_file_of_the_package_and_nothing_else(wheel):
    files = (path for path in (ROOT / "src" / "bura").rglob("*") if path.is_file())
    expected = {path.relative_to(ROOT / "src").as_posix() for path in files}
    packed = {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name}
    assert packed == {name for name in expected if "__pycache__" not in name}
    assert "bura/py.typed" in packed


def test_it_is_the_installed_copy_that_runs(installed):
    assert installed.package().is_relative_to(installed.libraries)


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="this is not a git checkout")
def test_the_last_commit_installs_from_git_with_every_file_and_serves_a_game(tmp_path):
    installed = Installation(tmp_path, f"git+{ROOT.as_uri()}")
    package = installed.package()
    assert package.is_relative_to(installed.libraries)
    listing = ("git", "-C", ROOT, "ls-tree", "-r", "--name-only", "HEAD:src/bura")
    committed = installed.run(*listing).splitlines()
    assert committed
    assert [name for name in committed if not (package / name).is_file()] == []
    play_the_champion(installed)
    check_verify(installed)


def test_importing_it_and_asking_for_help_load_nothing_heavy(installed):
    for arguments in LIGHT_USES:
        assert loaded_by(installed.python, *arguments, **installed.options) & HEAVY == set()


def test_plain_bura_serves_every_language_with_its_files_and_opens_the_browser(installed):
    opened = installed.folder / "opened.txt"
    browser = installed.folder / "browser.py"
    browser.write_text(f"import sys; open({str(opened)!r}, 'w').write(sys.argv[1])")
    environment = installed.options["env"] | {"BROWSER": f"{installed.python} {browser} %s"}
    options = installed.options | {"env": environment}
    with ServerProcess(
        installed.folder / "plain.sqlite3", [installed.command], **options
    ) as server:
        guest = server.guest()
        wait_until(lambda: opened.exists() and opened.read_text() == server.url)
        for language, word in (("en", "trump"), ("fa", "حکم"), ("ru", "козыр")):
            page = guest.get(f"{server.url}/rules", headers={"Accept-Language": language})
            assert word in page.text
        files = re.findall(r'(?:href|src)="(/[^"#]+\.(?:css|js|svg))', guest.get(server.url).text)
        assert {guest.get(server.url + file).status_code for file in files} == {200}


def check_admin(installed):
    posted = installed.bura("admin", "notice", "Tonight", "--database", "games.sqlite3")
    assert posted == "The notice is: Tonight\n"


def check_audit(installed):
    assert "games: 1;" in installed.bura("audit", "--database", "games.sqlite3")


def check_backup(installed):
    assert "Copied" in installed.bura("backup", "copy.sqlite3", "--database", "games.sqlite3")


def check_restore(installed):
    assert "Copied" in installed.bura("restore", "games.sqlite3", "--database", "new.sqlite3")


def check_serve(installed):
    assert "Bot: champion@" in (installed.folder / "game.txt").read_text("utf-8")


def check_replay(installed):
    assert json.loads(installed.bura("replay", "game.txt", "--json"))["over"]


def check_verify(installed):
    assert "follows from its own view" in installed.bura("verify", "game.txt")


def check_review(installed):
    assert json.loads(installed.bura("review", RECORD, "--json"))["decisions"]


def check_play(installed):
    assert "claim" in installed.bura("play", "--seed", 1, "--record", ".", typed="claim\nyes\n")


def check_arena(installed):
    assert json.loads(installed.bura("arena", "champion", "steady", "--json"))["score"] > 0.5


def check_bench(installed):
    assert 'pip install ".[bench]"' in installed.bura("bench", "kernel", status=1)
    assert json.loads(installed.bura("bench", "arena", "--json"))["arena"]


def check_mine(installed):
    installed.bura("mine", "puzzles.txt", "--per-theme", 1)
    assert (installed.folder / "puzzles.txt").read_text("utf-8")


def check_train(installed):
    assert 'pip install ".[train]"' in installed.bura("train", "run", status=1)
    pytest.importorskip("torch")
    # PyTorch is borrowed from this environment, rather than installed again.
    borrowed = installed.libraries / "borrowed.pth"
    borrowed.write_text(sysconfig.get_path("purelib"))
    try:
        report = json.loads(installed.bura("train", "run", "--decisions", 1, "--json"))
    finally:
        borrowed.unlink()
    assert (installed.folder / report["weights"]).exists()


@pytest.mark.usefixtures("database")
@pytest.mark.parametrize("command", typer.main.get_command(app).commands)
def test_every_command_runs(installed, command):
    assert f"check_{command}" in globals(), "a new command needs a check in this file"
    globals()[f"check_{command}"](installed)
