"""The live table, on phones."""

import json
import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.api.pages.accessibility import violations
from tests.api.pages.browsing import link
from tests.api.pages.tapping import CASTS, idle, seat
from tests.support.databases import new_database
from tests.support.serving import id_of, serving
from tests.support.tabletop_samples import ANA_SHEET

# What the Ogre rolls to attack, for each die: a hit, to which its victim can then react.
HITS = {"zelda": 5, "conan": 3, "storyteller": 8, "uesrpg": 12, "5e": 9}
LOSE_ANSWERS = """() => {
  const plain = fetch;
  window.fetch = (...words) => plain(...words).then(() => Promise.reject(new TypeError("lost")));
}"""


@pytest.fixture(scope="module")
def restarting(tmp_path_factory):
    """A server, and functions that stop it and start it again on the same port."""
    folder = tmp_path_factory.mktemp("restarting")
    with new_database("sqlite", folder / "fights.db") as database, ExitStack() as running:
        site = running.enter_context(serving(database, folder))
        port = site.address.rpartition(":")[2]

        def start():
            site.http = running.enter_context(serving(database, folder, "--port", port)).http

        yield site, running.close, start


def attack(table, name, victim, weapon):
    page, table.taps = table.page_of(name), 0
    for label, role in (("Attack", "button"), (victim, "radio"), (weapon, "radio")):
        table.tap(page, label, role)
    expect(page.locator(".way:visible")).to_contain_text(re.compile(r"costs .*\dd\d"))
    table.tap(page, "Declare")
    assert table.taps <= 4
    expect(page.locator("#now h3")).to_contain_text(f"{name} attack {victim} with={weapon}")


def type_dice(table, page, face):
    form = page.locator(".wait").first
    count = int(re.search(r": (\d+)d\d", form.locator("label").inner_text())[1])
    expect(form.locator(".quiet")).not_to_be_empty()
    form.get_by_role("textbox").fill(" ".join([str(face)] * count))
    table.tap(page, "Enter dice", within=form)


def react(table, name):
    page, table.taps = table.page_of(name), 0
    table.catch_up(page, table.gm)
    expect(table.gm.locator("#waiting")).to_contain_text(re.compile(f"{name}.* to react"))
    offer = page.locator(".offer").first
    expect(offer).to_contain_text(re.compile(rf"costs.*{name} is hurt: .*\d%", re.DOTALL))
    table.tap(page, re.compile("."), within=offer)
    assert table.taps <= 2
    table.catch_up(table.gm, page)


def roll_and_resolve(table, latest):
    """The server rolls whatever is left, for whoever the GM's page says that it waits for."""
    table.catch_up(table.gm, latest)
    while (form := table.gm.locator(".wait").first).count():
        page = table.page_of(form.get_attribute("data-roller"))
        table.catch_up(page, table.gm)
        table.tap(page, "Roll for me")
        assert page.locator("#refused").is_hidden(), page.locator("#refusal").inner_text()
        table.catch_up(table.gm, page)
    table.tap(table.gm, "Resolve")


def play_round(table, game, victim):
    table.tap(table.gm, re.compile("(Start the fight|Next round): Ogre"))
    attack(table, "Ogre", victim, "club")
    type_dice(table, table.gm, HITS[game])
    react(table, victim)
    roll_and_resolve(table, table.gm)
    for name, page in table.players.items():
        table.tap(table.gm, f"Next turn: {name}")
        if name != victim:  # In some games, the reaction has taken the victim's action.
            table.catch_up(page, table.gm)
            attack(table, name, "Ogre", "sword")
            roll_and_resolve(table, page)


def test_a_gm_and_two_players_tap_through_two_rounds_of_every_game_and_a_restart(restarting, visit):
    site, stop, start = restarting
    first, *others = CASTS
    table = seat(site, visit, CASTS[first], refusals=["net::ERR_"])
    fights = {first: table.fight} | {
        game: site.owner.start(CASTS[game], "referee") for game in others
    }

    def play(games, victim):
        for game in games:
            if table.fight != fights[game]:
                table.move_to(fights[game])
            play_round(table, game, victim)
            widths = {page.evaluate("document.documentElement.scrollWidth") for page in table.pages}
            assert widths == {375}, game

    play(CASTS, "Ana")
    stop()
    for page in table.pages:
        expect(page.locator("#connection")).to_contain_text("The connection is lost")
    start()
    for page in table.pages:
        expect(page.locator("#connection")).to_be_empty()
    play(reversed(CASTS), "Bo")

    for game, fight in fights.items():
        text = site.owner.send("GET", f"{fight}/export").text
        assert len(re.findall("^round$", text, re.MULTILINE)) == 2, game
        attackers = re.findall(r"^(\w+) attack ", text, re.MULTILINE)
        assert attackers == ["Ogre", "Bo", "Ogre", "Ana"], game
        assert site.owner.get(f"{fight}/audit")["findings"] == [], game


def text_of(site, table):
    return site.owner.send("GET", f"{table.fight}/export").text


def tap_entry(table, page, text):
    table.tap(page, re.compile(re.escape(text)), within=page.locator(".log"))


def unfold(page, summary):
    page.locator("summary").get_by_text(summary, exact=True).tap()


def test_the_gm_runs_a_fight_by_buttons_and_grants_what_a_player_asks(site, visit):
    cast = CASTS["zelda"].replace("join Bo", "join Bo at=0,0") + "round\nturn Ogre"
    table = seat(site, visit, cast, ["Ana"], refusals=[422])
    gm, ana = table.pages
    watcher = visit(link(site.owner.invite("spectator", fight=id_of(table.fight))), phone=True)

    unfold(ana, "Act out of turn")
    table.tap(ana, "As Ana")
    unfold(ana, "Other actions")
    table.tap(ana, "Attack")
    expect(ana.locator(".way:visible")).to_contain_text("it is Ogre's turn")
    table.tap(ana, "Declare")
    assert violations(ana) == []
    table.tap(ana, "Ask the GM to allow it")
    table.tap(gm, "Allow it")
    ana.get_by_label("Ana’s attack: 4d6").fill("6 3 2 9")
    table.tap(ana, "Enter dice")
    expect(ana.locator("#refusal")).to_contain_text("no face 9")
    type_dice(table, ana, 1)
    assert violations(gm) == []

    tap_entry(table, ana, "Ana roll [1 1 1 1]")
    ana.get_by_label("Dice", exact=True).fill("6,6,1,1")
    table.tap(ana, "Ask the GM to mend them")
    table.tap(gm, "Accept")
    table.tap(gm, "Resolve")
    expect(watcher.locator("#detail")).to_contain_text("Ana rolls [6 6 1 1]")
    expect(watcher.locator("#table button:visible")).to_have_text(["Earlier lines"])

    tap_entry(table, gm, "Ana roll [1 1 1 1]")
    gm.get_by_label("Dice", exact=True).fill("6 6 6 1")
    assert violations(gm) == []
    table.tap(gm, "Mend it")
    unfold(gm, "Change a figure")
    gm.get_by_label("Whose").select_option("Bo")
    gm.get_by_label("Amount").fill("1/2")
    table.tap(gm, "Change it")
    expect(gm.locator('.fighter[data-name="Bo"]')).to_contain_text("79/2")
    tap_entry(table, gm, "set Bo hearts")
    table.tap(gm, "Void it")
    table.catch_up(ana, gm)
    tap_entry(table, ana, "void 17")
    ana.get_by_label("What is wrong").fill("It <b>did</b> happen")
    table.tap(ana, "Dispute it")

    table.catch_up(gm, ana)
    gm.get_by_label("A line of notation").fill("b")
    for word in ("Bo", "rest", "Send", "Let it stand", "Resolve"):
        if word == "rest":
            gm.get_by_label("A line of notation").press_sequentially("re")
        table.tap(gm, word)
    for name in ("Next turn: Ana", "Next turn: Bo", "Move", "Right", "Right", "Down", "Declare"):
        table.tap(gm, name)
    unfold(gm, "End the fight")
    table.tap(gm, "Winner: party")
    expect(watcher.locator("#now h2")).to_contain_text("The fight is over")
    assert text_of(site, table).splitlines()[-14:] == [
        'note "Please allow: Ana attack Ogre with=sword"',
        'Ana attack Ogre with=sword allow="The GM lets it stand"',
        "Ana roll [1 1 1 1]",
        'amend 13 [6 6 1 1] reason="The dice were typed wrongly"',
        "resolve",
        'amend 13 [6 6 6 1] reason="A slip"',
        "set Bo hearts-=1/2",
        'void 17 reason="It did not happen"',
        'Bo rest allow="The GM lets it stand"',
        "resolve",
        *("turn Ana", "turn Bo", "Bo move to=2,-1"),
        "end winner=party",
    ]
    claims = site.owner.get(f"{table.fight}/disputes")["items"]
    assert [each["step"] for each in claims] == [13, 18]


def test_nothing_is_lost_or_doubled(site, visit):
    table = seat(site, visit, CASTS["conan"], refusals=[401, 409, 422, "net::ERR_"])
    gm, ana, bo = table.pages

    gm.get_by_role("button", name="Start the fight: Ogre").dblclick()
    idle(gm)
    # The answer is lost, and the page is reloaded before it can ask again.
    table.tap(gm, "Attack")
    gm.evaluate(LOSE_ANSWERS)
    gm.get_by_role("button", name="Declare").tap()
    expect(ana.locator("#now h3")).to_contain_text("Ogre attack Ana")
    expect(gm.locator("#connection")).to_contain_text("The connection is lost")
    with gm.expect_response(re.compile("/entries")) as resent:
        gm.reload()
    assert resent.value.status == 201
    idle(gm)

    # Bo taps first, but Ana's line gets there before his.
    held = []
    bo.route(re.compile("/entries"), lambda route: held.append(route), times=1)
    bo.get_by_role("button", name="Obstacle Ogre", exact=True).tap()
    table.tap(ana, "Defend")
    held[0].continue_()
    idle(bo)
    expect(gm.locator("#waiting")).to_have_text(re.compile("^Waiting for Ogre.* to roll"))
    lines = ["round", "turn Ogre", "Ogre attack Ana with=club", "Ana defend", "Bo obstacle Ogre"]
    assert text_of(site, table).splitlines()[-5:] == lines

    gm.get_by_label("Keep my lines and dice private").check()
    gm.get_by_label("A line of notation").fill("set Ogre vigor=3")
    gm.locator(".wait input").first.fill("4 ")
    gm.reload()
    expect(gm.get_by_label("Keep my lines and dice private")).to_be_checked()
    expect(gm.locator(".wait input").first).to_have_value("4 ")
    table.tap(gm, "Send")
    expect(gm.locator("#refusal")).to_contain_text("`set Ogre vigor=3` cannot be private")

    ana.context.set_offline(True)
    expect(ana.locator("#connection")).to_contain_text("The connection is lost")
    site.owner.say(table.fight, 'note "Said meanwhile"')
    ana.context.set_offline(False)
    expect(ana.locator(".log")).to_contain_text("Said meanwhile")
    expect(ana.locator("#connection")).to_be_empty()

    token = bo.evaluate("async () => (await (await fetch('/v1/me')).json()).id")
    site.owner.send("DELETE", f"/v1/tokens/{token}", status=204)
    site.owner.say(table.fight, 'note "Not for Bo"')
    expect(bo.locator("#connection")).to_contain_text("Your link no longer opens this fight")
    asked = []
    bo.on("request", lambda request: asked.append(request.url))
    bo.evaluate("dispatchEvent(new Event('online'))")
    expect(ana.locator(".log")).to_contain_text("Not for Bo")
    assert (asked, "Not for Bo" in bo.content()) == ([], False)


def press_by_keyboard(page, name):
    for _ in range(80):
        if page.evaluate("document.activeElement.innerText") == name:
            page.keyboard.press("Enter")
            return idle(page)
        page.keyboard.press("Tab")
    raise AssertionError(f"the Tab key never reaches {name}")


def test_a_fight_is_set_up_in_the_browser_and_played_by_keyboard(site, visit):
    def add(summary, button, **fields):
        form = page.locator("details", has=page.get_by_text(summary, exact=True))
        form.get_by_text(summary, exact=True).tap()
        for label, value in fields.items():
            found = form.get_by_label(re.compile(rf"^{label}\b")).first
            (found.select_option if label in ("Kind", "To") else found.fill)(value)
        form.get_by_role("button", name=button).tap()
        settled()

    def choose(label, name, text):
        saved = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
        page.get_by_label(label).set_input_files(saved)
        settled()

    def settled():
        page.locator("#setup:not([aria-busy]) #cast h2").wait_for()
        expect(page.locator("#problem")).to_be_empty()

    gm = site.owner.invite("gm", campaign="Set up")
    gm.start("rules 5e/2014\njoin Old side=party ac=10 hp=7")
    page = visit(link(gm), phone=True)
    page.get_by_role("link", name="Set up a fight").tap()
    settled()
    page.get_by_label("Title", exact=True).fill('The "ford"')
    choose("house-rule file", "club.toml", 'name = "Club"\nextends = "5e/2014"')
    add("Add a combatant", "Add the combatant", Name="Mira Vale", hp="20", ac="12")
    add("Give a weapon, spell or item", "Give it", Item="fire-bolt")
    add("Add a monster", "Add the monster", Kind="goblin", **{"How many": "2"})
    add("Bring the cast of an earlier fight", "Bring them")
    choose("Foundry VTT character", "ana.json", json.dumps(ANA_SHEET))
    page.get_by_role("button", name="Remove Old").tap()
    settled()
    page.reload()
    cast = ["Mira Vale", "Goblin1, Goblin2", ANA_SHEET["name"]]
    expect(page.locator(".member strong")).to_have_text(cast)
    assert violations(page) == []
    page.get_by_role("button", name="Go to the table").dblclick()
    expect(page.locator(".head")).to_contain_text(re.compile('The "ford".*Club', re.DOTALL))
    assert len(gm.get("/v1/fights")["items"]) == 2

    page.wait_for_load_state()
    for name in ("Start the fight: Mira Vale", "Cast"):
        press_by_keyboard(page, name)
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    for name in ("Declare", "Roll for me"):
        press_by_keyboard(page, name)
    expect(page.locator(".log")).to_contain_text('"Mira Vale" cast Goblin2 with=fire-bolt')

    unfold(page, "Invite someone")
    page.get_by_label("Their name").fill("Mira's player")
    page.get_by_role("checkbox", name="Mira Vale", exact=True).check()
    page.get_by_role("button", name="Make a link").tap()
    expect(page.get_by_label("Send them this")).to_have_value(re.compile("/enter#rerule_"))
