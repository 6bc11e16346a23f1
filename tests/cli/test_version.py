from importlib.metadata import version


def test_the_version_flag_names_the_release_and_starts_nothing(bura, tmp_path):
    run = bura("--version")
    assert (run.exit_code, run.stdout) == (0, f"bura {version('bura')}\n")
    assert not list(tmp_path.iterdir())
