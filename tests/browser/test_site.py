"""Getting about the built site."""

import re
import shutil
from urllib.parse import unquote, urlsplit

import pytest
from playwright.sync_api import expect

from matrix_course.publish.prose import parse
from tests import course, driving
from tests.browser.acting import LESSON, RIGHT, run, submit

POLICY = re.search(r"```text\n(default-src.*?)```", (course.ROOT / "docs/publishing.md").read_text("utf-8"), re.DOTALL)
SMALL_TARGETS = """() => [...document.querySelectorAll("button, input[type=range], select, [data-handle]")]
.filter((one) => {
  const { width, height } = one.getBoundingClientRect();
  return height && Math.min(width, height) < 43.5;
}).map((one) => one.outerHTML.slice(0, 80))"""
SMALLEST_TYPE = """() => Math.min(...[...document.querySelectorAll(".mc-figure text")].map((text) =>
  parseFloat(getComputedStyle(text).fontSize) * Math.hypot(text.getScreenCTM().a, text.getScreenCTM().b)))"""


def test_no_link_is_broken_and_no_latex_is_raw(site):
    pages = {path.resolve(): parse(path.read_text(encoding="utf-8")) for path in site.rglob("*.html")}
    for path, soup in pages.items():
        assert path.stat().st_size <= 3_000_000
        for element in soup.select("[href], [src]"):
            url = urlsplit(element.get("href") or element["src"])
            if url.scheme:
                assert url.scheme == "data" or element.name == "a"
                continue
            target = (path.parent / unquote(url.path)).resolve() if url.path else path
            assert target.exists(), (path.name, url)
            assert not url.fragment or pages[target].find(id=unquote(url.fragment)), (path.name, url)
    for path, soup in pages.items():
        for code in soup.select(".katex, pre, code, script, .mc-figure, .output"):
            code.extract()
        assert not re.findall(r"\\[a-z]{2,}|\$[^\s\d]", soup.get_text()), path.name
        assert str(course.ROOT) not in path.read_text(encoding="utf-8")


def test_reads_with_scripts_off(browser, site):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto((site / LESSON).as_uri())
        expect(page.locator(".katex-display").first).to_be_visible()
        expect(page.locator(".mc-panel").first).to_be_visible()
        expect(page.get_by_role("navigation", name="Contents")).to_be_visible()


def test_a_change_made_while_starting_is_kept(offline, site):
    held = []
    offline.route("**/python-*.js", lambda route: held.append(route))
    offline.goto((site / LESSON).as_uri(), wait_until="domcontentloaded")
    root = offline.locator("[data-live-figure=move_the_line]")
    expect(root).to_contain_text("Starting")
    root.get_by_label("Intercept a₀").fill("0.25")
    held[0].continue_()
    expect(driving.ready_figure(offline, "move_the_line")).to_contain_text("h = 0.25")


def test_says_why_when_python_cannot_start(page, site, tmp_path):
    shutil.copytree(site, tmp_path / "copy", ignore=shutil.ignore_patterns("python-*"))
    page.goto((tmp_path / "copy" / LESSON).as_uri())
    expect(page.locator(".mc-status").first).to_contain_text("did not load")
    expect(page.locator(".mc-panel").first).to_be_visible()


def test_works_in_an_iframe_under_a_sub_path_by_touch_and_keys(page, site, tmp_path):
    shutil.copytree(site, tmp_path / "courses" / "maths")
    (tmp_path / "host.html").write_text(
        f'<link rel=icon href=data:,><iframe src="courses/maths/{LESSON}" sandbox=allow-scripts width=900 height=800>',
        encoding="utf-8",
    )
    with driving.serving(tmp_path) as (address, asked):
        page.goto(f"{address}/host.html")
        root = driving.ready_figure(page.frames[1], "move_the_line")
        handle = root.locator("[data-handle]").first
        with driving.picture_changes(root):
            driving.touch_drag(page, handle, 0, 50)
        with driving.picture_changes(root):
            handle.press("ArrowUp")
    assert all(path.startswith("/courses/maths/") for path in asked[1:])


@pytest.mark.parametrize("width", [1280, 375])
def test_contents_leads_to_each_page_and_section_and_back_returns(offline, site, width):
    def follow(link):
        if width < 1130:
            offline.get_by_role("button", name="Contents").click()
        link.click()

    offline.route("**/python-*.js", lambda route: route.fulfill(body=""))
    offline.set_viewport_size({"width": width, "height": 800})
    offline.goto((site / "index.html").as_uri())
    follow(offline.locator(f"#contents a[href='{LESSON}']"))
    for link in offline.locator("#contents ul ul a").all():
        follow(link)
        expect(offline.get_by_role("heading", name=link.text_content(), exact=True, level=2)).to_be_in_viewport()
    offline.locator("[rel=next]").click()
    expect(offline).to_have_url(re.compile("/03_"))
    offline.go_back()
    offline.locator("[rel=prev]").click()
    expect(offline).to_have_url(re.compile("/01c_"))
    offline.get_by_role("link", name="Slides").click()
    offline.wait_for_function("window.Reveal?.isReady()")


def test_search_gives_the_definition_first_and_every_result(offline, site):
    offline.goto((site / "glossary.html").as_uri())
    offline.get_by_role("button", name="Search").click()
    results = offline.locator("#search li")
    offline.keyboard.type("R2")
    expect(results.first).to_contain_text("R²")
    offline.get_by_role("searchbox").fill("eigenvalue")
    expect(results.first).to_contain_text("Eigenvalue")
    expect(results.first).to_contain_text("Glossary")
    expect(offline.locator("#search [role=status]")).to_have_text(f"Sections found: {results.count()}")
    assert results.count() > 12 and offline.locator("#search li math").count() > 12
    offline.keyboard.press("Enter")
    expect(term := offline.locator(".term:target")).to_contain_text(re.compile("^Eigenvalue"))
    term.get_by_role("link").first.click()
    expect(offline).to_have_url(re.compile("04b_eigenvectors.html#."))


def test_theme_and_copy(offline, site):
    offline.context.grant_permissions(["clipboard-read", "clipboard-write"])
    offline.goto((site / LESSON).as_uri())
    offline.get_by_role("button", name="light and dark").click()
    offline.reload()
    expect(offline.locator("html")).to_have_attribute("data-theme", "dark")
    offline.get_by_role("button", name="Copy").first.click()
    assert "import numpy as np" in offline.evaluate("navigator.clipboard.readText()")


def test_on_a_phone_the_controls_stay_beside_the_picture_and_can_be_hit(offline, site):
    offline.set_viewport_size({"width": 375, "height": 667})
    offline.goto((site / LESSON).as_uri())
    for figure in course.figures("02_normal_equation"):
        root = driving.ready_figure(offline, figure.name)
        root.locator(".mc-panel").first.evaluate("panel => panel.scrollIntoView()")
        expect(root.get_by_role("button", name="Reset", exact=True)).to_be_in_viewport(ratio=1)
    assert offline.evaluate(SMALL_TARGETS) == [] and offline.evaluate(SMALLEST_TYPE) >= 9.5
    (still := offline.locator(".still").first).scroll_into_view_if_needed()
    assert still.evaluate("image => image.clientWidth / image.naturalWidth * 1.5") > 0.8


def test_play_pauses_and_a_limit_shows(offline, site):
    offline.goto((site / "00_start_here.html").as_uri())
    root = driving.ready_figure(offline, "grow_a_tree")
    (forks := root.get_by_role("slider")).fill("1")
    root.get_by_role("button", name="Play").click()
    expect(forks).to_have_value("3")
    root.get_by_role("button", name="Pause").click()
    expect(root.get_by_role("button", name="Play")).to_be_visible()
    paused = forks.input_value()
    offline.wait_for_timeout(1400)
    assert forks.input_value() == paused
    driving.drag(offline, root.locator("[data-handle]").first, -150, 0)
    expect(root.locator(".mc-limit")).to_contain_text("as far as it goes")
    limit, picture = (root.locator(part).bounding_box() for part in (".mc-limit", ".mc-panels"))
    assert limit["y"] + limit["height"] <= picture["y"]


@pytest.mark.parametrize("name", ["03_multivariate_regression", "10_principal_component_regression"])
def test_long_tick_labels_are_not_clipped(offline, site, name):
    offline.goto((site / f"{name}.html").as_uri())
    overruns = offline.locator(".mc-figure text").evaluate_all(
        "all => all.map(t => t.closest('.mc-panel').getBoundingClientRect().left - t.getBoundingClientRect().left)"
    )
    assert max(overruns) < 0.5


def test_works_under_the_documented_content_security_policy(page, site):
    with driving.serving(site, {"Content-Security-Policy": " ".join(POLICY[1].split())}) as (address, _):
        refused = []
        page.on(
            "console", lambda message: "Content Security Policy" in message.text and refused.append(message.text[:200])
        )
        page.goto(f"{address}/{LESSON}")
        expect(submit(page, RIGHT)).to_contain_text("Passed", timeout=driving.PATIENCE)
        expect(page.locator("[data-live-figure]").first).to_have_attribute("data-state", "ready")
    assert not refused


def test_a_single_file_is_small_and_live_on_its_own(offline, build, tmp_path):
    pages = build("site", tmp_path / "pages", "--single-file", "--lessons", course.ROOT / "notebooks")
    assert max(path.stat().st_size for path in pages.glob("*.html")) <= 15_000_000
    offline.goto((pages / LESSON).rename(tmp_path / "alone.html").as_uri())
    root = driving.ready_figure(offline, "predict_a_price")
    root.get_by_role("button", name="8,000 sqft").click()
    expect(root).to_contain_text("$4,772,453")
    assert run(offline.locator("[data-cell]").nth(1), "1 + 1") == "2"
