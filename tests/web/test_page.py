"""The page in headless Chromium at phone size, on a real server with the real referee."""

import pytest

from ruleqa import Table

PAIR = "Can I take two rubies if there are three left?"
MARKUP = '<img src=x onerror="document.title=1"><b>bold</b> &amp;'


@pytest.fixture(scope="module")
def expect(browser):
    from playwright.sync_api import expect

    expect.set_options(timeout=15_000)
    return expect


def ask(page, question):
    """Asks by keyboard, and gives the new turn."""
    turn = page.locator(".turn").nth(page.locator(".turn").count())
    page.get_by_label("Your question").fill(question)
    page.keyboard.press("Enter")
    turn.wait_for()
    return turn


def dispute(page, situation, *claims):
    page.get_by_role("link", name="Dispute").tap()
    page.get_by_label("What happened?").fill(situation)
    for at, (name, says) in enumerate(claims):
        if at > 1:
            page.get_by_role("button", name="Add a claim").tap()
        page.get_by_label("Who").nth(at).fill(name)
        page.get_by_label("Says").nth(at).fill(says)
    page.get_by_role("button", name="Settle it").tap()


def fits_the_screen(page):
    return page.evaluate(
        "() => [...document.querySelectorAll('html, .scroll')].every(e => e.scrollWidth <= e.clientWidth)"
    )


def test_a_ruling_shows_its_verdict_and_links_to_its_rule(page, expect, referee):
    turn, cited = ask(page, PAIR), referee.ask(PAIR).citations[0]
    expect(turn.locator(".verdict")).to_have_text("No")
    expect(turn).to_contain_text("Verified by the rules engine")
    expect(turn.locator("blockquote")).to_have_text(cited.quote)
    turn.get_by_role("link", name=cited.label).tap()
    expect(page.locator(".linked")).to_contain_text(cited.quote)
    expect(page.locator(".linked")).to_be_in_viewport()


def test_a_purchase_shows_gem_chips_and_the_sum(page, expect):
    page.get_by_role("button", name="The card costs").tap()
    expect(page.locator(".verdict")).to_have_text("No")
    expect(page.locator(".facts li", has_text="cost").locator(".chip")).to_have_text(["5 blue", "3 red"])
    expect(page.get_by_role("columnheader")).to_have_text(["blue", "red"])
    expect(page.get_by_role("row", name="cost").get_by_role("cell")).to_have_text(["5", "3"])
    assert fits_the_screen(page)


def test_a_follow_up_survives_a_reload_but_not_a_fresh_start(page, expect):
    ask(page, PAIR)
    page.reload()
    expect(page.locator(".asked")).to_contain_text(PAIR)
    expect(ask(page, "and if there are five left?").locator(".verdict")).to_have_text("Yes")
    page.get_by_role("button", name="Start afresh").tap()
    with page.expect_request("**/api/ask") as sent:
        ask(page, "and if there are five left?")
    assert sent.value.post_data_json["history"] == []


def test_a_missing_fact_is_one_tap(page, expect):
    expect(ask(page, "How many nobles do we put out?").locator(".verdict")).to_have_text("It depends")
    page.get_by_role("button", name="3 players").tap()
    expect(page.locator(".verdict")).to_have_text(["It depends", "4"])
    expect(page.locator("#table-words")).to_contain_text("3 players")
    expect(page.locator(".replies")).to_have_count(0)


def test_a_dispute_is_settled(page, expect):
    claims = ("Omar", "Gold doesn't count towards the limit."), ("Lucy", "You must return one.")
    dispute(page, "Omar ends his turn with 9 gems and 2 gold.", *claims)
    expect(page.locator(".outcome")).to_have_text("Lucy is right. Omar is wrong.")
    expect(page.locator(".claim .verdict")).to_have_text(["rejected", "upheld"])


def test_markup_stays_text(page, expect):
    expect(ask(page, MARKUP + "w" * 80).locator(".asked")).to_contain_text(MARKUP)
    assert fits_the_screen(page)
    dispute(page, MARKUP, ("<b>Al</b>", MARKUP), ("", ""), ("Cy", MARKUP))
    expect(page.locator(".claimed")).to_have_text([f"<b>Al</b>: {MARKUP}", f"Cy: {MARKUP}"])
    expect(page.locator("main img, main b")).to_have_count(0)
    expect(page).to_have_title("Ask RuleRunner")


def test_the_settings_start_as_the_servers_and_drive_the_checklist(phone, serve, expect):
    phone.goto(f"{serve(Table.of(2, 'cities')).base_url}#setup")
    expect(phone.locator("#steps")).to_contain_text("Leave the nobles in the box")
    phone.locator("#table summary").tap()
    phone.get_by_role("checkbox", name="Cities", exact=True).uncheck()
    phone.get_by_role("radio", name="4", exact=True).check()
    expect(phone.locator("#steps")).to_contain_text("Deal 5 nobles")
    phone.reload()
    expect(phone.locator("#table-words")).to_have_text("4 players, base game, 2025 edition")


def test_a_setting_changed_by_hand_beats_what_was_said(page, expect):
    ask(page, "we are playing with strongholds")
    expect(page.locator("#table-words")).to_contain_text("strongholds")
    page.locator("#table summary").tap()
    page.get_by_role("checkbox", name="Strongholds").uncheck()
    with page.expect_request("**/api/ask") as sent:
        ask(page, PAIR)
    assert (sent.value.post_data_json["modules"], sent.value.post_data_json["history"]) == ([], [])


def test_the_rules_are_browsed_and_searched(page, expect):
    page.get_by_role("link", name="Rules").tap()
    expect(page.locator("article[id^=passage-R]")).to_have_count(43)
    page.get_by_label("Search the rules").fill("rule 9")
    expect(page.locator(".passage h3 a")).to_have_text(["Rule 9"])
    page.get_by_label("Search the rules").fill("zeppelin")
    expect(page.get_by_role("status")).to_contain_text("Nothing has")


def test_a_refusal_or_a_lost_server_is_shown_and_keeps_the_question(page, expect):
    box = page.get_by_label("Your question")
    box.fill("why " * 600)
    box.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("the limit is 2,000")
    page.context.set_offline(True)
    box.fill(PAIR)
    box.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("not answering")
    expect(box).to_have_value(PAIR)


def test_the_link_with_the_token_lets_a_phone_in(phone, serve, expect):
    url = str(serve(token="tonight").base_url).rstrip("/")
    phone.goto(url)
    expect(phone.locator("body")).to_contain_text("Scan the QR code")
    phone.goto(f"{url}/?token=tonight#rules/R9")
    expect(phone.locator(".linked")).to_contain_text("Rule 9")
    assert "tonight" not in phone.url
