"""The panel for a reader's own file, in a page. The data is invented."""

import base64
import io
import re

import pytest
from playwright.sync_api import expect

from helpers.own_data.panel.session import Panel
from helpers.own_data.views.bulk import split_body
from matrix_course.publish.prose import parse
from tests import course, driving
from tests.browser.acting import downloaded, give, settled
from tests.own_data.test_panel import CLASS, shops

DROP = """(root, text) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "dropped.csv"));
  root.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


@pytest.fixture
def panel(offline, site):
    offline.goto((site / "11_your_own_data.html").as_uri())
    return offline.locator("[data-panel]")


def test_paste_drop_and_choose_a_file_and_nothing_is_stored(panel, offline):
    panel.get_by_label("or paste cells").fill(CLASS.replace(",", "\t"))
    expect(panel.get_by_role("alert")).to_contain_text("different scales", timeout=driving.PATIENCE)
    for label, text in [("Out of", "10 10 100"), ("Letters", "A 90, B 0")]:
        panel.get_by_label(label, exact=True).fill(text)
    assert "Uma,93.33,1,A" in downloaded(offline, panel.get_by_role("button", name="Download the CSV"))
    expect(settled(panel)).to_contain_text("<b>Ida</b>")

    panel.evaluate(DROP, shops().to_csv(index=False))
    settled(panel).get_by_label("town", exact=True).select_option("a category")
    expect(panel).to_contain_text("town = Rye")
    expect(panel.get_by_label("town", exact=True)).to_have_value("a category")
    panel.get_by_role("button", name="PCA").click()
    expect(panel).to_contain_text("PCA of 3 columns")

    assert not offline.evaluate("'workbooks' in courseAssets")
    shops(40).to_excel(book := io.BytesIO(), index=False)
    expect(give(panel, "shops.xlsx", book.getvalue())).to_contain_text("All 40 rows")
    assert "Ida" not in offline.evaluate("JSON.stringify([localStorage, sessionStorage])")


@pytest.mark.parametrize(("answer", "grade"), [("Count it", 80), ("Leave it out", 70)])
def test_a_doubt_is_settled_by_a_button_and_each_download_follows(panel, offline, answer, grade):
    def download(what):
        return downloaded(offline, settled(panel).get_by_role("button", name=f"Download the {what}"))

    marks = b"Name,Username,Essay,Exam,Attendance\nIda,ida1,60,80,100\nTom,tom2,75,52,90\nUma,uma3,91,67,85\n"
    give(panel, "marks.csv", marks).get_by_role("button", name=answer).click()
    settled(panel).get_by_label("Platform").select_option("Blackboard")
    (importing := settled(panel).get_by_role("button", name="import file")).evaluate("b => b.scrollIntoView()")
    importing.click()
    expect(panel.get_by_role("status").filter(has_text="no maxima are known")).to_be_in_viewport()
    for label, text in [("Out of", "100"), ("Letters", "A 75, B 0")]:
        settled(panel).get_by_label(label, exact=True).press_sequentially(f"{text}\n")
    assert f'"Ida","ida1","{grade}.00"' in download("import file")
    assert f"{grade}.00" in download("report") and "A = 75" in download("scheme")
    panel.get_by_role("button", name="PCA").click()
    assert download("scores").splitlines()[1].startswith("2,Ida,")

    offline.reload()
    expect(settled(panel)).to_contain_text("a bundled example")
    expect(panel).not_to_contain_text("Ida")


def test_both_hosts_show_the_same_for_every_sample_file(panel):
    def words(html):
        page = parse(html)
        for element in page.select("svg, pre"):
            element.decompose()
        return re.sub(r"\s", "", page.get_text())

    folders = [course.shared("awkward_files"), course.shared("gradebooks")]
    paths = [path for folder in folders for path in sorted(folder.rglob("*.*")) if path.suffix not in (".md", ".json")]
    for kind in ("Grading", "Regression"):
        panel.get_by_role("button", name=kind).click()
        kernel = Panel(in_page=False, split=split_body)
        kernel.respond({"kind": "set", "name": "kind", "value": kind})
        for path in [path for path in paths if (path.parent.name == "tables") == (kind == "Regression")]:
            data = path.read_bytes()
            event = {
                "kind": "file",
                "name": path.name,
                "size": len(data),
                "start": 0,
                "value": base64.b64encode(data).decode(),
            }
            assert words(give(panel, path.name, data).inner_html()) == words(kernel.respond(event)["html"]), path.name
