"""One page of each kind in a real browser, with markup and formulas in what users wrote."""

import os
import re
from urllib.parse import urlsplit

from django.urls import Resolver404, resolve
from playwright.sync_api import sync_playwright

from tests.assistant.filing import REPORTS, file_report, talk, workbook
from tests.helpers import DECIDED

MARKUP = "\"'></textarea></script><x-typed></x-typed>"
WATCH = """window.violations = [];
addEventListener("securitypolicyviolation", (e) =>
  violations.push(`${e.effectiveDirective} ${e.blockedURI} ${e.sourceFile}:${e.lineNumber}`));"""
BREACH = """new Promise((noticed) => {
  addEventListener("securitypolicyviolation", () => noticed(violations.length));
  setTimeout(noticed, 60000);
  document.body.innerHTML = "<p style=color:red>";
})"""
DOWNLOADS = re.compile(r"export|result|download|\.ttl|/api/v1/(?!docs)")


def kind_of(url):
    """Unless asked to be thorough, one list and one form stand for the admin's."""
    try:
        match = resolve(urlsplit(url).path)
    except Resolver404:
        return None
    if match.namespace != "admin" or os.environ.get("TEST_THOROUGHLY"):
        return match.route
    return str(re.findall("_(change|changelist)$", match.url_name or ""))


def test_no_page_breaks_the_policy_or_shows_text_as_markup(
    member, as_user, live_server, program, settings
):
    client = as_user(member("chief", "supervisor", team=MARKUP, is_staff=True, is_superuser=True))
    talk(client, f"1号主变油箱喷油{MARKUP}")
    file_report(client, asset=MARKUP, station=MARKUP, description=DECIDED + MARKUP)
    waiting = [live_server.url + path for path in ("/", "/login/", "/api/v1/docs/", "/admin/")]
    seen, faults = set(map(kind_of, waiting)), {}
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=program("chromium")).new_page()
        cookie = {"name": "sessionid", "value": client.cookies["sessionid"].value}
        page.context.add_cookies([cookie | {"url": live_server.url}])
        page.add_init_script(WATCH)
        while waiting:
            response = page.goto(waiting.pop(0), timeout=120_000)
            policy = response.headers["content-security-policy"]
            assert "'unsafe-inline'" not in re.search("script-src[^;]*", policy)[0]
            assert "unsafe" not in policy or re.search("/admin/|/api/v1/docs/", page.url)
            found = page.evaluate("violations") + ["markup"] * page.locator("x-typed").count()
            if found or response.status >= 500:
                faults[page.url] = found or response.status
            for link in page.evaluate("[...document.links].map((link) => link.href)"):
                is_page = link.startswith(live_server.url) and not DOWNLOADS.search(link)
                if is_page and kind_of(link) not in seen | {None}:
                    seen.add(kind_of(link))
                    waiting.append(link.partition("#")[0])
        page.goto(f"{live_server.url}/login/")
        assert page.evaluate(BREACH), "a breach would not have been noticed"
    assert faults == {}
    assert {"reports/<int:id>/", "queue/<int:id>/", "dashboard/"} <= seen


def test_a_formula_in_a_report_is_exported_as_text(me):
    file_report(me, station="=1+1", asset="@SUM(1)")
    cells = [cell for row in workbook(me.get(f"{REPORTS}export/")).active for cell in row]
    assert [cell.data_type for cell in cells if cell.value in ("=1+1", "@SUM(1)")] == ["s", "s"]
