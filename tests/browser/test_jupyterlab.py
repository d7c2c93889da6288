"""The course in a real JupyterLab."""

import shutil

import pytest
from playwright.sync_api import expect

from helpers.checker.problems import version
from helpers.host import WIDGET
from tests import course, driving
from tests.browser.acting import downloaded, give
from tests.content.test_problems import as_typed
from tests.own_data.test_panel import CLASS

LESSON = "02_normal_equation"
RUN_IN_KERNEL = "code => jupyterapp.shell.currentWidget.sessionContext.session.kernel.requestExecute({code}).done"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("lessons")


@pytest.fixture(scope="module")
def lab(browser, folder):
    with driving.jupyter_lab(folder) as url:
        yield url


def test_opens_at_the_first_lesson(page, lab):
    page.goto(lab())
    expect(page.locator(".jp-Notebook h1")).to_contain_text("Start here")


def test_a_lesson_shows_stills_then_runs_live_then_saves_stills(page, lab, folder):
    driving.open_notebook(page, lab(f"{LESSON}.ipynb"))
    for figure in course.figures(LESSON):
        still = page.locator(".jp-CodeCell", has_text=f"{figure.name}.show()").locator("img")
        assert still.evaluate("image => image.decode().then(() => image.naturalWidth)") > 600

    driving.run_all(page)
    figure = driving.ready_figure(page, "move_the_line")
    start, height = figure.locator(".mc-caption").inner_text(), figure.bounding_box()["height"]
    handle, slope = figure.locator("svg [data-handle]").last, figure.locator(".widget-readout").last
    with driving.picture_changes(figure):
        figure.get_by_role("slider").first.press("ArrowRight")
    with driving.picture_changes(figure):
        driving.drag(page, handle, 0, -60)
    expect(slope).not_to_have_text("−0.30")
    with driving.picture_changes(figure):
        driving.touch_drag(page, handle, 0, 40)
    for _ in range(2):
        with driving.picture_changes(figure):
            page.keyboard.press("ArrowUp")
    expect(handle).to_be_focused()
    figure.get_by_role("button", name="Snap to the best fit").click()
    expect(figure).to_contain_text("This is the best line")
    expect(slope).to_have_text("0.50")
    page.wait_for_timeout(500)  # the slider shows 0.67, and must not send that back
    expect(figure).to_contain_text("This is the best line")
    assert figure.bounding_box()["height"] == height
    figure.get_by_role("button", name="Reset").click()
    expect(figure.locator(".mc-caption")).to_have_text(start)
    figure.get_by_text("The Python behind it").click()
    expect(figure.locator("pre.highlight")).to_contain_text("def move_the_line")

    problem = page.locator(".mc-problem").first
    problem.scroll_into_view_if_needed()
    workbook, name = course.calls(LESSON, "pose")[0]
    problem.get_by_role("textbox").first.fill(as_typed(version(workbook.problems[name], 0).blanks[0].value))
    problem.get_by_role("button", name="Check").click()
    expect(problem).to_contain_text("✓ Right")
    problem.get_by_role("button", name="Show the working").click()
    expect(problem).to_contain_text("Answer:")
    assert problem.locator("mjx-container").count()
    problem.get_by_role("button", name="Another").click()
    expect(problem.get_by_role("textbox").first).to_have_value("")

    solution = course.topic("exercises", "normal_equation").exercises.solution_source("my_cost")
    page.evaluate(RUN_IN_KERNEL, f"{solution}\nexercises.check(my_cost)")
    expect(figure.locator(".mc-yours")).to_contain_text("is right")

    saved_at = (folder / f"{LESSON}.ipynb").stat().st_mtime_ns
    driving.drag(page, handle, 0, -40)
    page.keyboard.press("ControlOrMeta+s")
    page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty")
    assert (folder / f"{LESSON}.ipynb").stat().st_mtime_ns > saved_at
    page.keyboard.press("Shift+Enter")  # which runs the figure's cell again
    expect(driving.ready_figure(page, "move_the_line").locator(".mc-caption")).to_have_text(start)


def test_play_starts_from_the_slider_and_reset_stops_it(page, lab):
    driving.open_notebook(page, lab("00_start_here.ipynb"))
    driving.run_all(page)
    figure = driving.ready_figure(page, "grow_a_tree")
    forks = figure.locator(".widget-readout").first
    forks.fill("6")
    forks.press("Enter")
    figure.get_by_role("button", name="Play").click()
    expect(forks).to_have_text("7")
    expect(forks).to_have_text("9")
    figure.get_by_role("button", name="Play").click()
    expect(forks).to_have_text("2")
    figure.get_by_role("button", name="Reset").click()
    page.wait_for_timeout(1000)
    expect(figure.get_by_role("button", name="Play")).to_be_visible()
    expect(forks).to_have_text("8")


def test_an_upload_is_analysed_and_a_plain_jupyter_saves_neither_it_nor_any_widget(page, tmp_path):
    shutil.copy(course.ROOT / "notebooks" / "11_your_own_data.ipynb", path := tmp_path / "own.ipynb")
    with driving.jupyter_lab(tmp_path, ["jupyterlab"]) as url:
        driving.open_notebook(page, url(path.name))
        driving.run_all(page)
        panel = page.locator(".mc-own:has([data-own-file])")
        rows = "".join(f"{k % 97}.125,{k % 89}.25,{k % 97 + k % 7}.5\n" for k in range(700_000))
        assert len(rows) > 10 * 2**20  # more than Jupyter's server takes in one message
        expect(give(panel, "large.csv", f"sun,rain,crop\n{rows}".encode())).to_contain_text("All 700,000 rows")
        give(panel, "class.csv", CLASS.encode()).get_by_label("Out of", exact=True).press_sequentially("10 10 100\n")
        assert "Uma,93.33" in downloaded(page, panel.get_by_role("button", name="Download the CSV"))
        (tmp_path / "trees.txt").write_text("".join(["girth,height\n", *(f"{k % 5},{k % 7}\n" for k in range(30))]))
        panel.get_by_label("or a path").press_sequentially("trees.txt\n")
        expect(panel).to_contain_text("All 30 rows")
        driving.lab_command(page, "docmanager:save")
    saved = path.read_text(encoding="utf-8")
    assert not any(trace in saved for trace in ("93.33", "class.csv", WIDGET))
    assert not list(tmp_path.rglob("*.csv"))
