import hashlib
import re

from playwright.sync_api import expect

from tests.api.pages.browsing import field, follow, link, press, ready, settle, unfold
from tests.support import chat_samples as chat
from tests.support.samples import BRIDGE, CAST, TIE
from tests.support.serving import id_of


def fighter(page, name):
    return page.locator(f'.fighter[data-name="{name}"]')


def test_upload_step_compare_and_decide_a_dispute(site, visit, cli):
    page = visit(link(site.owner), refusals=[422])
    field(page, "The fight").fill(CAST + "Archer atack Link")
    press(page, "Record")
    expect(page.locator(".problem")).to_contain_text(["Archer atack Link"])
    expect(page.locator(".problem")).to_contain_text(["Did you mean “attack”"])
    saved = {
        "name": "a.fight",
        "mimeType": "text/plain",
        "buffer": BRIDGE.read_text().encode("utf-16"),
    }
    field(page, "Choose a file").set_input_files(saved)
    expect(page.get_by_label("The fight")).to_have_value(BRIDGE.read_text())
    press(page, "Record")

    expect(page.locator("#exchange h2")).to_contain_text("Set-up")
    for key in ("ArrowRight",) * 4 + ("ArrowLeft",):
        settle(page)
        page.keyboard.press(key)
    settle(page)
    page.wait_for_url(re.compile(r"\?step=12$"))
    page.reload()
    expect(page.locator("#exchange .card .declared code")).to_contain_text(
        ["Link block", "Archer attack"]
    )
    captions = ["success", "success", "miss", "cancelled", "success", "miss", "miss"]
    expect(page.locator(".die span")).to_have_text(captions)
    expect(fighter(page, "Link")).to_contain_text("hearts 3 → 9/4")
    unfold(page, "the tie goes to the attacker")
    expect(page.get_by_text("Each defence success cancels").first).to_be_visible()

    follow(page, "See it under other rules")
    unfold(page, "Flip options")
    field(page, "ranged_tie").select_option("defender")
    press(page, "Compare")
    page.wait_for_url(re.compile("ranged_tie=defender"))
    expect(page.locator(".verdict")).to_contain_text("step 12: because of ranged_tie")
    expect(page.locator(".chart")).to_have_count(2)
    ready(page.get_by_role("link", name="Jump to it")).click()
    expect(page.locator(".marked").last).to_contain_text("misses Link")
    with page.expect_download() as download:
        ready(page.get_by_role("link", name="Download as house rules")).click()
    found = cli("rules", "zelda/standard", download.value.path(), "--json").json
    assert found["differences"] == {"ranged_tie": ["attacker", "defender"]}

    follow(page, "Replay")
    ready(page.get_by_role("link", name="Archer attack Link").first).click()
    unfold(page, "Dispute this step")
    field(page, "Claim").fill("A tie goes to the defender")
    for name, step in (("Next", 15), ("Back", 12)):
        ready(page.get_by_role("link", name=name)).click()
        page.wait_for_url(re.compile(rf"\?step={step}$"))
    unfold(page, "Dispute this step")
    press(page, "Raise the dispute")
    field(page, "Verdict").select_option("overturned")
    field(page, "Reason").fill("So it does")
    field(page, "Corrections").fill('void tie reason="it missed"')
    press(page, "Decide")
    expect(page.locator("#dispute-1 h3")).to_contain_text("overturned")
    follow(page, "Report, to print")
    expect(page.get_by_text("The ruling is overturned.")).to_be_visible()


def test_play_runs_to_the_end_and_the_scrubber_goes_back(site, visit):
    fight = site.owner.start(TIE + "end")
    page = visit(link(site.owner.invite("spectator", fight=id_of(fight))))
    press(page, "Play")
    page.wait_for_url(re.compile(r"\?step=12$"))
    expect(page.locator("#play")).to_have_text("Play")
    field(page, "Place in the fight").fill("1")
    expect(page.locator("#exchange h2")).to_contain_text("Round 1")


def test_an_undecided_comparison_shows_its_odds_and_takes_the_dice(site, visit):
    page = visit(link(site.owner))
    fight = site.owner.start(TIE.replace("[5 5 3]", "[5 5]"))
    page.goto(f"{site.address}/fights/{id_of(fight)}/compare?rules=zelda/standard")
    expect(page.locator(".odds th")).to_have_text(["50.0%", "50.0%"])
    field(page, "1 face of a d6").fill("9")
    press(page, "Use these dice")
    expect(page.get_by_role("alert")).to_contain_text("a d6 has no face 9")
    field(page, "1 face of a d6").fill("6")
    press(page, "Use these dice")
    expect(page.locator(".marked").last).to_contain_text("misses Link supplied")


def test_a_preparation_is_sealed_on_a_phone_over_plain_http(site, visit):
    fight = site.owner.start(CAST.replace("standard", "alternate"), "referee")
    player = visit(
        link(site.owner.invite("player", fight=id_of(fight), combatants=["Link"])), phone=True
    )
    assert player.evaluate("crypto.subtle === undefined")
    unfold(player, "Seal a preparation")
    player.locator("#seal-when").select_option(label="attack")
    player.locator("#seal-item").select_option(label="sword")
    press(player, "Seal it")
    expect(player.locator("#sealed")).to_contain_text("Link prepare with=sword when=attack")
    assert b"Link" in site.database.everything()
    assert b"prepare with=sword" not in site.database.everything()

    player.reload()
    site.owner.say(fight, "Archer attack Link with=bow [1 1 1 1]")
    press(player, "Reveal it, and release against Archer")
    field(player, "Link’s release: 4d6").fill("6,6,6,6")
    press(player, "Enter dice")
    expect(player.locator(".log")).to_contain_text("Link roll [6 6 6 6]")
    expect(player.locator("#sealed")).to_be_empty()
    site.owner.say(fight, "resolve")
    expect(fighter(player, "Archer")).to_contain_text("hearts 2 → 1/4")


def test_the_browsers_sha256_is_right_at_every_length_around_a_block(site, visit):
    texts = ["é" * (n % 3) + "x" * n for n in range(140)]
    script = "async texts => texts.map((await import('/static/sha256.js')).sha256)"
    found = visit(link(site.owner)).evaluate(script, texts)
    assert found == [hashlib.sha256(each.encode()).hexdigest() for each in texts]


def test_the_demo_opens_signed_in_on_the_examples(demo, visit):
    page = visit(link(demo.owner))
    expect(page.locator(".list > li")).to_have_count(6)
    page.get_by_role("search").get_by_label("Game").select_option("zelda")
    field(page, "Search").fill("bridge")
    press(page, "Filter")
    expect(page.locator(".list > li > a")).to_have_text(["Bridge at dusk"])
    field(page, "With findings").check()
    press(page, "Filter")
    expect(page.get_by_text("No fight matches")).to_be_visible()


def test_a_dropped_chat_log_is_drafted_and_recorded_with_its_secrets_kept(site, visit):
    def choose(data):
        saved = {"name": "log", "mimeType": "application/octet-stream", "buffer": data}
        field(page, "Choose a file").set_input_files(saved)

    page = visit(link(site.owner), refusals=[422])
    choose(b"[3/30/2024, 7:00:00 PM] Ana\n2d6 = 7\n")
    expect(page.locator(".problem")).to_contain_text("totals and no faces")

    later = chat.message("z", chat.roll(chat.term(6, 2)), second=86_400, who="<img src=x>")
    talk = (chat.message(f"t{at}", content="x" * 1_000_000) for at in range(3))
    choose(chat.lines(*chat.FOUNDRY, later, *talk))
    expect(page.locator("#ask-summary")).to_contain_text("conan/house")
    field(page, "Played under").select_option("storyteller/simple")
    expect(page.locator("#ask-summary")).to_contain_text("storyteller/simple")
    expect(page.get_by_text("line 8: Fate dice have no numbered faces")).to_be_visible()
    expect(page.locator("#ask-outline")).to_contain_text('"<img src=x>" do "roll" [2]')

    field(page, "Combat").select_option("1")
    expect(page.locator("#ask-summary")).to_contain_text("2024-03-30")
    press(page, "Store the fight")
    page.wait_for_url("**/fights/*")
    export = f"/v1/fights/{id_of(page.url)}/export"
    assert "[4 3]" in site.owner.send("GET", export).text
    seen = site.owner.invite("spectator").send("GET", export).text
    assert ("[7 10 1]" in seen, "[4 3]" in seen) == (True, False)
