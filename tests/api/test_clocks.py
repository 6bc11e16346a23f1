"""Clocks, walking away, and downtime."""

from bura.cardroom import Transaction
from bura.cardroom.games import clocks, play
from bura.store import games, heartbeat
from tests.site import QUIET_DECK, Site, hear, ok, plain_choice, together, wait_until

ALLOWANCE_MS = clocks.MOVE_MS + clocks.RESERVE_MS


def has_beaten(site):
    with site.database.reading() as connection:
        return heartbeat.get(connection) == site.runtime.now_ms()


def await_a_beat(site):
    """Until the site has looked for whatever is due."""
    for _ in range(2):
        site.clock_offset_ms += 1
        wait_until(lambda: has_beaten(site))


def time_out(site, game):
    """As another server's timekeeper would."""
    with site.database.reading() as connection:
        seen = games.get(connection, game["id"])
    with site.database.writing() as connection:
        play.act_for_table(Transaction(connection, site.runtime, site.runtime.now_ms()), seen, None)


def test_only_time_past_the_move_comes_out_of_the_reserve(any_site):
    any_site.stop_clock()
    first, second, game = any_site.table(clock=True)
    game = ok(first.act(game, "lead 6c"))
    assert game["clock"]["reserve_ms"] == [60_000, 60_000]
    any_site.pass_time(50_000)
    reserves = ok(second.act(game, "beat 7c"))["clock"]["reserve_ms"]
    assert reserves == [60_000, 40_000]


def test_the_player_whose_clock_runs_out_loses_the_stake(any_site):
    any_site.stop_clock()
    _, second, game = any_site.table(clock=True)
    with second.socket(game) as socket:
        any_site.pass_time(ALLOWANCE_MS)
        outcome = hear(socket, "game", status="over")["outcome"]
    assert (outcome["winner"], outcome["reason"], outcome["payout"]) == (1, "timeout", "20000.00")


def test_when_both_friends_leave_the_game_still_ends(any_site):
    any_site.stop_clock()
    first, second, game = any_site.table()
    assert game["clock"] is None
    any_site.pass_time(clocks.IDLE_LIMIT_MS)
    assert wait_until(lambda: first.look(game)["outcome"])["winner"] == 1
    assert first.me()["held"] == second.me()["held"] == "0.00"


def test_walking_away_from_the_computer_forfeits_after_seven_days(site):
    site.stop_clock()
    site.decks.append(QUIET_DECK)
    player = site.guest()
    game = ok(player.create())
    site.pass_time(clocks.IDLE_LIMIT_MS - 60_000)
    await_a_beat(site)
    assert player.look(game)["status"] == "playing"
    site.pass_time(60_000)
    outcome = wait_until(lambda: player.look(game)["outcome"])
    assert (outcome["winner"], outcome["reason"], outcome["payout"]) == (1, "timeout", "0.00")


def test_a_move_a_resignation_and_a_time_out_together_settle_once(any_site):
    any_site.stop_clock()
    for _ in range(4):
        first, second, game = any_site.table(clock=True)
        any_site.pass_time(ALLOWANCE_MS)
        resign = f"/games/{game['id']}/resign"
        answers = together(
            lambda first=first, game=game: first.act(game, "claim"),
            lambda first=first, resign=resign: first.post(resign),
            lambda second=second, resign=resign: second.post(resign),
            lambda game=game: time_out(any_site, game),
        )
        assert sum(answer.status_code == 200 for answer in answers[:3]) <= 1
        assert first.look(game)["version"] == 2
        assert {first.me()["balance"], second.me()["balance"]} == {"99990000.00", "100010000.00"}


def test_a_restart_keeps_the_timers_and_gives_back_the_downtime(any_site):
    any_site.stop_clock()
    first, _, game = any_site.table(clock=True)
    offer = first.offer(opponent="anyone")
    any_site.pass_time(60_000)
    any_site.stop()
    any_site.clock_offset_ms += 30 * 24 * 60 * 60 * 1000
    any_site.start()
    assert first.look(game)["clock"]["left_ms"] == 30_000 + clocks.GRACE_MS
    await_a_beat(any_site)

    assert (first.look(offer)["status"], first.look(game)["status"]) == ("open", "playing")
    any_site.pass_time(45_000)
    assert wait_until(lambda: first.look(game)["outcome"])["reason"] == "timeout"


def test_one_restart_after_another_renews_the_grace_and_does_not_pile_it_up(address):
    with Site(address, people_pause_ms=60_000) as site:
        site.stop_clock()

        def left_ms(game):
            with site.database.reading() as connection:
                return games.get(connection, game["id"]).due_ms - heartbeat.get(connection)

        def restart():
            site.stop()
            site.start()

        first, _, clocked = site.table(clock=True)
        leader, other, match = site.table(rules="to=5 raises=on")
        ok(other.act(ok(leader.act(match, "raise")), "fold"))
        waiting = (clocked, match, first.offer(opponent="anyone"))
        granted_ms = [left_ms(game) + clocks.GRACE_MS for game in waiting]
        restart()
        for _ in range(4):
            site.pass_time(2_000)
            restart()
        assert [left_ms(game) for game in waiting] == granted_ms

        site.pass_time(1)  # the move comes after the restart
        ok(first.act(clocked, plain_choice(clocked["view"])))
        before_ms = left_ms(clocked)
        restart()
        assert left_ms(clocked) == before_ms + clocks.GRACE_MS


def test_a_server_that_was_frozen_puts_the_clock_back_and_says_so(any_site):
    any_site.stop_clock()
    first, _, game = any_site.table(clock=True)
    with first.socket(game) as socket:
        hear(socket, "game")
        any_site.clock_offset_ms += 3_600_000
        assert hear(socket, "clock", version=1)["left_ms"] == ALLOWANCE_MS + clocks.GRACE_MS
    assert first.look(game)["status"] == "playing"


def test_a_stall_past_three_seconds_is_given_back_and_a_shorter_one_is_not(site):
    first, _, game = site.stop_clock().table(clock=True)
    for stall_ms, left_ms in [(3_000, 87_000), (3_001, 87_000 + clocks.GRACE_MS)]:
        site.clock_offset_ms += stall_ms
        wait_until(lambda: has_beaten(site))
        assert first.look(game)["clock"]["left_ms"] == left_ms


def test_giving_time_back_slowly_is_not_more_downtime(site, monkeypatch):
    site.stop_clock()
    postpone, postponements = games.postpone, []

    def slowly(*arguments, **times):
        postponements.append(postpone(*arguments, **times))
        site.clock_offset_ms += 60_000

    monkeypatch.setattr(games, "postpone", slowly)
    site.clock_offset_ms += 60_000
    await_a_beat(site)
    await_a_beat(site)
    assert len(postponements) == 1


def test_the_computer_plays_a_turn_that_it_owed_before_a_restart(address):
    with Site(address, bot_delay_ms=50_000) as site:
        site.stop_clock()
        site.decks.append(QUIET_DECK)
        player = site.guest()
        game = ok(player.act(ok(player.create()), "lead 6c"))
        site.stop()
        site.start()
        assert player.look(game)["version"] == 2
        site.pass_time(50_000)
        wait_until(lambda: player.look(game)["version"] == 3)
