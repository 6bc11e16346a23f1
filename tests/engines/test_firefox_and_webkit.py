"""What Chromium cannot vouch for: that the other two engines play, and what Back shows in them."""

from tests import decks
from tests.site import PASSWORD, ok, plain_choice

NAME = "Leaver"
GAMES = "Your games\n"  # the heading of an account's history


def test_a_whole_game_against_the_computer_is_played_and_checks_out(person):
    person.go("/?lang=fa").see("#commitment-short:not(:empty)")
    person.photograph("front")
    person.stake()
    while person.await_turn():
        person.photograph("table")
        person.play(plain_choice(person.game()["view"]))

    winner = person.game()["outcome"]["winner"]
    assert person.verdict() == {0: "won", 1: "lost", None: "draw"}[winner]
    person.photograph("result")
    assert person.check_deal() == ["holds"] * 5
    person.photograph("check")


def test_a_deal_with_a_partner_is_played_and_checks_out(person):
    person.go("/?game=burkozel&seats=4&lang=ru").see("#commitment-short:not(:empty)")
    person.run("""document.querySelector("[name='burkozel.to'][value='1']").click()""")
    person.stake()
    while person.await_turn():
        person.photograph("four")
        person.play(plain_choice(person.game()["view"]))

    winners = tuple(person.game()["outcome"]["winners"])
    assert person.verdict() == {(0, 2): "won", (1, 3): "lost", (): "draw"}[winners]
    assert person.check_deal() == ["holds"] * 5


def test_a_friends_arrival_and_moves_come_over_the_socket(person, site):
    site.decks.append(decks.TRUE_CLAIM)
    person.go("/friend").stake()
    person.see("#offer-link")
    friend = site.guest()
    game = ok(friend.join(person.game()))

    is_leader = game["seat"] == 1  # the seeds decide it
    for seat, action in [(0, "lead Ts As"), (1, "discard Tc 7c"), (0, "claim")]:
        if seat == game["seat"]:
            ok(friend.act(friend.await_turn(game), action))
        else:
            assert person.await_turn()
            person.play(action)
    assert person.verdict() == ("won" if is_leader else "lost")


def test_back_after_signing_out_shows_nothing_of_the_account(person, site):
    site.decks.append(decks.DEALT_MOSCOW)
    owner = site.account(NAME)
    game = ok(owner.create())
    its_game = f"a[href='/games/{game['id']}']"
    person.go("/account").submit("sign-in", name=NAME, password=PASSWORD)
    person.see("#sign-out")
    # Firefox keeps a no-store page for Back only if it came through a service worker.
    person.until("return navigator.serviceWorker.controller !== null")
    person.go("/history").see(its_game)
    assert GAMES in person.text()
    person.go("/account").see("#sign-out")
    assert NAME in person.text()
    person.press("#sign-out button")
    person.see("#sign-in")

    for signed_out in ("main .empty", "#sign-in"):
        person.run("history.back()")
        person.see(f"{signed_out}, {its_game}, #sign-out")
        shown = "\n".join([*person.take_notes("restored"), person.text()])
        assert NAME not in shown
        assert GAMES not in shown
        person.see(signed_out)


# Modules run in order, so one that never arrives holds back the page's own.
_LEAVE_HISTORY_WHILE_IT_LOADS = """
if (location.pathname === "/history" && !sessionStorage.hasLeft) {
  sessionStorage.hasLeft = true;
  document.write('<script type="module" src="/endless.js"></script>');
  const leave = () => document.querySelector("a[href='/account']").click();
  document.addEventListener("readystatechange", () => setTimeout(leave), { once: true });
}
"""


def test_back_to_a_page_that_was_left_while_loading_draws_it_afresh(person, site, first_scripts):
    first_scripts.append(_LEAVE_HISTORY_WHILE_IT_LOADS)
    site.decks.append(decks.DEALT_MOSCOW)
    ok(site.account(NAME).create())
    person.go("/account").submit("sign-in", name=NAME, password=PASSWORD)
    person.see("#sign-out")
    person.run("location.assign('/history')")
    person.until("return sessionStorage.hasLeft && location.pathname === '/account'")
    person.press("#sign-out button")
    person.see("#sign-in")

    person.run("history.back()")
    person.see("main .empty, main a[href^='/games/']")
    assert GAMES not in "\n".join([*person.take_notes("restored"), person.text()])
    person.see("main .empty")


def test_every_kind_of_error_in_a_page_is_noticed(person, first_scripts):
    first_scripts.append("""
      setTimeout(() => { throw new Error("thrown"); });
      Promise.reject(new Error("rejected"));
      console.error("logged");
      new Image().src = "data:,";
    """)
    person.go("/rules").until("return JSON.parse(sessionStorage['probe.errors']).length >= 4")
    noted = " ".join(person.take_notes("errors"))
    assert all(word in noted for word in ("thrown", "rejected", "logged", "refused data")), noted
