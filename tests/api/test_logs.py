import json
import logging

from bura.cardroom.games.timekeeper import Timekeeper
from bura.web.logs import JsonLines, NoRepeats
from tests.site import Site


def test_a_repeated_complaint_is_logged_once_in_a_while():
    def passes(message, at, level=logging.ERROR):
        return repeats.filter(
            logging.makeLogRecord({"msg": message, "created": at, "levelno": level})
        )

    repeats = NoRepeats()
    assert [passes("full", at) for at in (100, 101, 109, 111)] == [True, False, False, True]
    assert passes("locked", 112)
    assert all(passes("request", 112, logging.INFO) for _ in range(2))


def test_a_background_task_that_fails_is_logged_and_one_stopped_with_the_site_is_not(
    tmp_path, monkeypatch, caplog
):
    async def fail(self):
        raise LookupError("As")

    monkeypatch.setattr(Timekeeper, "keep_tidy", fail)
    with Site(tmp_path / "bura.sqlite3"):
        pass
    (record,) = [each for each in caplog.records if each.name == "bura.cardroom.room"]
    line = json.loads(JsonLines().format(record))
    assert (line["level"], line["error"]) == ("error", "LookupError")
    assert line["stack"][-1].endswith(" fail")
