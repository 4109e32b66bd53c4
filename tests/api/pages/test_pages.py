"""What holds on every page."""

import re
from urllib.parse import quote, urljoin

import pytest
from playwright.sync_api import expect

from tests.api.pages.accessibility import violations
from tests.api.pages.browsing import link, settle
from tests.support.corpus import EXAMPLES, name
from tests.support.samples import CAST, TIE
from tests.support.serving import id_of

HOSTILE = "<script>alert(1)</script><img src=x onerror=alert(2)>'&amp;{{7*7}}"


def pages_of(fight, step):
    own = [f"?step={step}", "/compare", "/house-rules", "/disputes", "/table"]
    return [
        "/",
        "/rules",
        "/rules?rules=zelda/alternate",
        *(f"/fights/{id_of(fight)}{tail}" for tail in own),
    ]


@pytest.fixture
def hostile(site):
    text = (
        TIE.replace("A shot", HOSTILE)
        .replace("Link", f'"{HOSTILE}"')
        .replace("bow", "b")
        .replace("type=b ", "type=bow ")
    )
    fight = site.owner.start(text + f'called "{HOSTILE}" hearts=3\nturn Archer', campaign=HOSTILE)
    site.owner.say(fight, f'Archer attack "{HOSTILE}" with=b note="{HOSTILE}"')
    site.owner.post(f"{fight}/disputes", {"step": 10, "claim": HOSTILE})
    return fight


def test_users_text_stays_text_and_nothing_is_wider_than_a_phone(site, visit, hostile):
    gm = site.owner.post("/v1/tokens", {"name": HOSTILE, "role": "gm"})["token"]
    page = visit(link(site.client(gm)), phone=True, color_scheme="dark", refusals=[422])
    for path in (*pages_of(hostile, 10), f"/rules?rules={quote(HOSTILE)}"):
        page.goto(urljoin(page.url, path))
        assert "<script>alert(1)<" in page.inner_text("body"), path
        assert page.locator("img[src=x], script:not([src])").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") <= 375, path


def test_every_page_passes_axe(site, visit):
    fight = site.owner.start(TIE + 'called Link hearts=3\nnote "Over"')
    site.owner.post(f"{fight}/disputes", {"step": 10, "claim": "A miss"})
    made = site.owner.post("/v1/tournaments", {"name": "Axe cup", "rules": "zelda/standard"})
    cup = f"/tournaments/{made['id']}"
    site.owner.post(f"/v1{cup}/fights", {"files": [{"name": "a.fight", "text": TIE}]}, None)
    page = visit(link(site.owner), phone=True, refusals=[404])
    tabs = [f"{cup}{tab}" for tab in ("", "/exceptions", "/replay", "/dice")]
    found = []
    for path in (*pages_of(fight, 10), "/enter", "/nowhere", "/invitations", "/tournaments", *tabs):
        page.goto(urljoin(page.url, path))
        if path.endswith("/exceptions"):
            page.wait_for_url(re.compile(r"\?job="))  # It asks at once, and moves on to the answer.
        settle(page)
        found += violations(page)
    assert not found, "\n".join(found)


def test_the_keyboard_alone_steps_and_disputes(site, visit):
    fight = site.owner.start(TIE)
    page = visit(link(site.owner.invite("organizer", fight=id_of(fight))))
    settle(page)
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    page.wait_for_url(re.compile(r"\?step=10$"))
    for _ in range(60):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.textContent") == "Dispute this step":
            break
    for key in ("Enter", "Tab", "N", "o", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#dispute-1 blockquote")).to_contain_text("No")


@pytest.mark.parametrize("path", EXAMPLES, ids=name)
def test_every_step_of_every_example_has_a_page(site, path):
    fight = site.owner.start(path.read_text("utf-8"))
    for step in range(1, site.owner.get(fight)["steps"] + 1):
        site.owner.send("GET", f"/fights/{id_of(fight)}", step=step, status=200)
    for each in pages_of(fight, 1):
        site.owner.send("GET", each, status=200)


def test_a_fight_with_nothing_in_it_has_its_pages(site):
    for path in pages_of(site.owner.start("rules conan/house"), 1):
        site.owner.send("GET", path, status=200)


def test_pages_allow_nothing_inline_and_nothing_from_elsewhere(site, hostile):
    for path in (*pages_of(hostile, 10), "/enter", "/nowhere"):
        response = site.owner.send("GET", path, headers={"Accept": "text/html"})
        policy = response.headers["content-security-policy"]
        assert response.headers["content-type"].startswith("text/html")
        assert policy.startswith("default-src 'none'; script-src 'self';")
        assert "frame-ancestors 'none'" in policy
        assert "unsafe" not in policy


def sign_in(site, origin, status, **headers):
    body, headers = {"token": site.owners_token}, {"Origin": origin, **headers}
    return site.client().send("POST", "/session", body, headers=headers, status=status)


def test_the_cookie_is_kept_from_scripts_and_other_sites(site):
    cookie = sign_in(site, site.address, 200).headers["set-cookie"]
    assert "HttpOnly" in cookie
    assert "SameSite=lax" in cookie
    behind_tls = sign_in(site, site.address, 200, **{"X-Forwarded-Proto": "https"})
    assert "Secure" in behind_tls.headers["set-cookie"]
    sign_in(site, "http://elsewhere.test", 403)


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "OURS"}, 201),
        ({"Origin": "OURS", "Sec-Fetch-Site": "same-origin"}, 201),
        ({"Origin": "http://elsewhere.test"}, 403),
        ({"Origin": "http://127.0.0.1:1", "Sec-Fetch-Site": "same-site"}, 403),
        ({"Origin": "null"}, 403),
        ({}, 403),
    ],
)
def test_a_write_on_the_cookie_must_come_from_our_own_pages(site, headers, status):
    sent = {key: value.replace("OURS", site.address) for key, value in headers.items()}
    sent["Cookie"] = sign_in(site, site.address, 200).headers["set-cookie"].partition(";")[0]
    site.client().send(
        "POST", "/v1/fights", {"text": CAST, "again": True}, headers=sent, status=status
    )
