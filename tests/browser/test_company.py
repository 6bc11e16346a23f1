"""Never an empty room: who is online, challenges, blocks, and what to do while one waits."""

import threading
from contextlib import contextmanager

from playwright.sync_api import expect

from bura.store.ratings import current
from bura.store.ratings.current import StoredRating
from tests import decks
from tests.site import QUIET_DECK, ok, wait_until


@contextmanager
def polling(*clients):
    """Online for as long as the block lasts, as a listening bot is."""
    stop = threading.Event()

    def poll():
        while not stop.wait(0.5):
            for client in clients:
                client.me()

    thread = threading.Thread(target=poll)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def row(name):
    return f".members [data-name='{name}']"


def test_one_tap_challenges_somebody_online_on_the_chosen_terms(visit, site):
    sara = visit("/rules", language="fa").become(site.account("سارا")).go("/rules")
    omid = visit("/rules", language="fa", by="touch").become(site.account("امید")).go("/lobby")
    busy = [site.account("Иван"), site.account("Reza Karimi")]
    ratings = [(busy[0].me()["id"], 1612, 40), (busy[1].me()["id"], 1388, 300)]
    with site.database.writing() as connection:
        for player_id, mean, deviation in ratings:
            current.put(connection, StoredRating(player_id, "standard", mean, deviation, 0))
    site.decks += [QUIET_DECK]
    ok(busy[1].join(busy[0].offer(opponent="anyone")))
    site.account("مریم").offer(opponent="anyone", rules="georgian3")
    with polling(*busy, site.guest(), site.account("Robot7", is_bot=True)):
        expect(omid("#online-count")).to_have_text("۵ نفر دیگر آنلاین‌اند")
        omid.choose_game("burkozel", seats=3)
        omid.press("[data-stake=double]")
        omid.inspect("lobby-top")
        omid.press("#online-count")
        expect(omid(f"{row('Иван')} [data-part=playing]")).to_be_visible()
        expect(omid(f"{row('امید')} button")).to_be_hidden()
        expect(omid("#challenge-terms")).to_contain_text("۲٬۰۰۰٬۰۰۰")
        omid.inspect("online")
        desktop = visit("/lobby", size="desktop")
        expect(desktop("#people li")).to_have_count(4)
        expect(desktop(f"{row('Иван')} .rating")).to_have_text("1,612")
        expect(desktop(f"{row('Reza Karimi')} .rating")).to_have_text("1,388?")
        desktop.inspect("online")
    button = omid(f"{row('سارا')} button")
    expect(button).to_have_attribute("data-armed", "")
    button.dblclick()
    expect(sara("#call")).to_contain_text("امید")
    sara.press("#call a")
    sara.press("#join")
    expect(omid("#their-plate")).to_contain_text("سارا")
    game = omid.game()
    assert (game["stake"], game["rules"]["name"]) == ("2000000.00", "burkozel")
    assert game["clock"]
    assert omid.fetch("/me")["held"] == "2000000.00"


def test_a_bot_is_challenged_only_to_the_nearest_rules_that_it_plays(visit, site):
    old, new, crowded = (site.account(name, is_bot=True) for name in ("Old", "New", "Crowded"))
    ok(new.post("/me/rules", json={"rules": ["standard", "georgian3 to=5", "georgian3"]}))
    ok(crowded.post("/me/rules", json={"rules": ["burkozel seats=4"]}))
    with polling(old, new, crowded):
        player = visit("/lobby").choose_game("georgian3")
        expect(player(row("Old"))).to_contain_text("Plays instead: Bura — One deal")
        expect(player(f"{row('New')} button")).to_be_visible()
        expect(player(row("New"))).not_to_contain_text("instead")
        expect(player(f"{row('Crowded')} button")).to_be_hidden()
        for name, bot, rules in (("Old", old, ("standard", None)), ("New", new, ("georgian3", 11))):
            player.go("/lobby").choose_game("georgian3").press(f"{row(name)} button")
            expect(player("#offer-title")).to_have_text(f"You have challenged {name}")
            (challenge,) = bot.me()["challenges"]
            offered = bot.look({"id": challenge})["rules"]
            assert (offered["name"], offered.get("to")) == rules


def test_a_refused_challenge_is_explained_and_the_next_press_seeks_anybody(visit, site):
    sara, omid = site.account("Sara"), site.account("Omid")
    ok(sara.post("/me/blocks", json={"name": "Omid"}))
    player = visit("/rules", by="touch").become(omid).go("/lobby")
    player.expected_errors = ("403",)
    with polling(sara):
        player.press(f"{row('Sara')} button")
    expect(player("#connection")).to_contain_text("not available to you")
    player("#stake").press("Enter")
    expect(player("#offer-title")).to_have_text("Waiting for an opponent")


def test_a_player_blocks_from_a_profile_and_hides_and_unblocks_in_their_account(visit, site):
    pest, me = site.account("مزاحم"), site.account("سارا")
    pest.offer(opponent="anyone")
    challenge = pest.offer(invite="سارا")
    sara = visit("/rules", language="fa", by="touch").become(me).go("/lobby")
    with polling(pest):
        sara.press(f"{row('مزاحم')} a:not(.button)")
        sara.press("#blocking summary")
        sara.inspect("blocking")
        sara.press("#block button")
        expect(sara("#is-blocked")).to_be_visible()
        expect(sara("#challenge")).to_be_hidden()
        sara.inspect("blocked")
        assert pest.look(challenge)["status"] == "cancelled"
        sara.page.go_back()
        expect(sara("#people bdi")).to_have_text(["سارا"])
        expect(sara("#offers li")).to_have_count(0)

        sara.press(f"{row('سارا')} [data-part=hide]")
        sara.press("#is-hidden")
        wait_until(lambda: ok(me.get("/me/privacy"))["is_hidden"])
        expect(sara("#blocked bdi")).to_have_text(["مزاحم"])
        sara.inspect("privacy")
        sara.press("#privacy h2")  # a tap just before must not swallow the next
        sara.press("#blocked button")
        expect(sara("#blocked li")).to_have_count(0)
        expect(sara.go("/lobby")("#people bdi")).to_have_text(["مزاحم"])
    sara.go("/account").press("#privacy summary")
    expect(sara("#is-hidden")).to_be_checked()
    sara.submit("block", name="مزاحم")
    expect(sara("#blocked bdi")).to_have_text(["مزاحم"])


def test_whoever_waits_is_shown_nearby_offers_and_takes_one_in_place_of_their_own(visit, site):
    maker, me = site.account("مریم"), site.account("امید")
    site.account("Pest").offer(opponent="anyone", stake="1100000")
    ok(me.post("/me/blocks", json={"name": "Pest"}))
    site.guest().offer(opponent="anyone", stake="5000")
    other_game = site.guest().offer(opponent="anyone", stake="1000000", rules="georgian3")
    near = maker.offer(opponent="anyone", stake="2000000")
    me.offer(opponent="anyone", stake="900000")
    player = visit("/rules", language="fa", by="touch").become(me).go("/lobby")
    own = player.offer(QUIET_DECK)
    links = player("#nearby li:visible a")
    expect(links).to_have_count(2)
    addresses = [link.get_attribute("href") for link in links.all()]
    assert addresses == [f"/games/{offer['id']}" for offer in (near, other_game)]
    player.inspect("nearby")
    player.press("#nearby li:first-child button")
    expect(player("#their-plate")).to_contain_text("مریم")
    assert player.game()["id"] == near["id"]
    assert me.look({"id": own.rsplit("/", 1)[1]})["status"] == "cancelled"
    assert me.me()["held"] == "2900000.00"


def test_whoever_plays_the_computer_meanwhile_keeps_the_offer_and_is_called_back(visit, site):
    player = visit("/lobby", by="touch")
    address = player.offer()
    player.inspect("meanwhile")
    player.press("#play-meanwhile")
    player.deal(QUIET_DECK).await_turn()
    (offer,) = ok(site.client().get("/lobby"))["offers"]
    site.decks.append(decks.TRUE_CLAIM)
    ok(site.account("Sara").join(offer))
    expect(player("#call")).to_contain_text("Sara")
    expect(player("#call")).to_be_in_viewport()
    player.inspect("called-back")
    player.press("#call a")
    expect(player("#their-plate")).to_contain_text("Sara")
    assert player.page.url == address


def test_a_lobby_offer_is_shared_and_its_reader_keeps_their_own_language(visit):
    host = visit("/lobby", language="fa", by="touch")
    address = host.offer(QUIET_DECK)
    host.press("#share-offer")
    expect(host("#lobby-offer-link")).to_have_value(f"{address}?from=fa")
    host.press("#lobby-copy-link")
    expect(host("#lobby-copied")).to_have_text("لینک کپی شد.")
    host.inspect("share-offer")
    friend = visit(f"{address}?from=fa", language="ru")
    expect(friend("html")).to_have_attribute("lang", "ru")
    expect(friend("#meanwhile")).to_be_hidden()
    friend.press("#join")
    expect(host("#table")).to_be_visible()
    expect(host("dialog[open]")).to_have_count(0)
