import logging

from bura.web.logs import NoRepeats


def test_a_repeated_complaint_is_logged_once_in_a_while():
    def passes(message, at, level=logging.ERROR):
        return repeats.filter(
            logging.makeLogRecord({"msg": message, "created": at, "levelno": level})
        )

    repeats = NoRepeats()
    assert [passes("full", at) for at in (100, 101, 109, 111)] == [True, False, False, True]
    assert passes("locked", 112)
    assert all(passes("request", 112, logging.INFO) for _ in range(2))
