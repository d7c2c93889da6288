"""Editing and running a lesson's cells in the page."""

import json
import subprocess
import sys
import zipfile

import nbformat
import pytest
from playwright.sync_api import expect

from matrix_course import lessons
from tests import driving
from tests.browser.acting import LESSON, RIGHT, code_in, downloaded, press, run, type_in

CELLS = [
    "import numpy as np\nimport pandas as pd",
    "X = np.arange(6).reshape(3, 2)\nrow = X[0]\nrng = np.random.default_rng(0)\nscale = 2",
    "def total():\n    return scale * X.sum()",
    "row += 1\nprint(total(), rng.integers(100))",
    "means = pd.DataFrame(X).mean().to_numpy()",
    "print(means * scale)",
    "print('apart')",
]
EDITS = [  # each is made in turn, and then a cell is run
    (3, CELLS[3], 3),
    (3, CELLS[3], 3),
    (1, CELLS[1].replace("scale = 2", "scale = 5"), 3),
    (3, "scale = 7\ndel row\nprint(total(), rng.integers(100))", 3),
    (6, "print(total(), 'row' in dir(), X.tolist())", 6),
    (3, "X[:] = 0", 6),
    (3, "pass", 6),
    (6, "np.array([1800]) ** 3, np.arange(70000, 70002) ** 2, np.ones(1).astype(int) * 2**40, np.prod([9] * 12)", 6),
    (6, "np.bincount(np.array([1, 1])), np.repeat(X, np.array([1, 0, 2]), axis=0).shape, X.argmax()", 6),
]


@pytest.fixture
def opened(offline, build, write, tmp_path):
    def opened(*code):
        offline.goto((build("site", tmp_path / "site", "--lessons", write(*code)) / "12_waves.html").as_uri())
        return offline.locator("[data-cell]")

    return opened


def test_edited_sequences_show_what_run_all_shows_in_a_kernel(opened, tmp_path):
    cells, sources, shown, replay = opened(*CELLS), list(CELLS), [], []
    for edited, source, target in EDITS:
        type_in(cells.nth(edited), source)
        sources[edited] = source
        shown.append(run(cells.nth(target)))
        replay += ["%reset -f", *sources[:target], f"# shown\n{sources[target]}"]
    nbformat.write(nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, replay))), tmp_path / "all.ipynb")
    outputs = [
        cell.outputs[0] for cell in lessons.run(tmp_path / "all.ipynb").cells if cell.source.startswith("# shown")
    ]
    assert ["".join(text.split()) for text in shown] == [
        "".join((o.get("text") or o.data["text/plain"]).split()) for o in outputs
    ]


def test_stale_fixed_carried_errors_floods_and_stopping(opened, offline):
    cells = opened(*CELLS)
    assert cells.nth(4).get_attribute("data-state") == "fixed" and run(cells.nth(5)) == "[4.66666667 6.66666667]"
    type_in(cells.nth(1), CELLS[1].replace("arange(6)", "arange(1, 7)"))
    assert [cells.nth(k).get_attribute("data-state") for k in (3, 4, 5, 6)] == ["stale", "fixed", "stale", "still"]
    run(cells.nth(5))
    expect(cells.nth(5)).to_contain_text("An edit above would have changed means")

    type_in(cells.nth(1), "scale = 1 / 0")
    assert run(cells.nth(6)) == "" and "cell above" in cells.nth(6).inner_text()
    expect(cells.nth(1)).to_contain_text("ZeroDivisionError")
    offline.set_viewport_size({"width": 1280, "height": 400})
    (show := cells.nth(6).get_by_role("button", name="Show it")).scroll_into_view_if_needed()
    expect(cells.nth(1)).not_to_be_in_viewport()
    show.click()
    expect(cells.nth(1)).to_be_in_viewport()
    press(cells.nth(1), "reset")
    assert run(cells.nth(3)).startswith("34 ")

    assert "too large" in run(cells.nth(6), "np.ones((100_000, 100_000))")
    assert "needs pandas" in run(cells.nth(6), "pd.DataFrame(X)")
    assert "RuntimeWarning" in run(cells.nth(6), "import warnings; warnings.warn(RuntimeWarning())")
    assert run(cells.nth(6), "for k in range(10**5): print(k)").endswith("only every so often.")
    type_in(cells.nth(6), "print('on')\nwhile True: pass")
    offline.keyboard.press("Shift+Enter")
    expect(cells.nth(6).locator("[data-output]")).to_have_text("on")
    press(cells.nth(6), "stop")
    expect(cells.nth(6)).to_contain_text("you pressed Stop")
    assert "while True" in code_in(cells.nth(6)) and run(cells.nth(6), "scale") == "2"

    offline.get_by_role("button", name="Reset the lesson").click()
    offline.reload()
    assert code_in(cells.nth(6)) == CELLS[6]
    press(cells.nth(6), "restore")
    assert code_in(cells.nth(6)) == "scale"


def test_edits_and_own_cells_survive_a_rebuilt_lesson(opened):
    cells = opened("first = 1", "second = first + 1\nprint(second)", "print('gone')")
    for k, code in enumerate(["first = 10", "second = first + 5\nprint(second)", "print('mine')"]):
        type_in(cells.nth(k), code)
    press(cells.nth(1), "add")
    assert run(cells.nth(2), "second * 2") == "30"
    cells = opened("new = 0", "first = 1", "second = first + 2\nprint(second)")  # each has a new id too
    expect(cells).to_have_count(5)
    codes = [code_in(cell) for cell in cells.all()]
    assert codes[:3] == ["new = 0", "first = 10", "second = first + 5\nprint(second)"]
    assert sorted(codes[3:]) == ["print('mine')", "second * 2"]
    cells.nth(2).get_by_role("button", name="Use the new text").click()
    assert run(cells.nth(2)) == "12"


def test_a_private_file_is_never_carried_into_the_page(build, write, tmp_path):
    folder = write("import pandas as pd\nmarks = pd.read_csv('marks.csv')['mark'].to_numpy()", "print(marks.mean())")
    (folder / "marks.csv").write_text("mark\n71234\n2\n", encoding="utf-8")

    def page():
        return (build("site", tmp_path / "site", "--lessons", folder) / "12_waves.html").read_text(encoding="utf-8")

    assert "71234" not in (private := page()) and "needs marks.csv, which is not published" in private
    (folder / "course.toml").write_text(
        'lessons = ["12_waves"]\nreference = []\npublish = ["marks.csv"]', encoding="utf-8"
    )
    assert "71234" in page()


def test_the_download_has_the_readers_work_and_says_how_to_run_it(offline, site, tmp_path):
    offline.goto((site / LESSON).as_uri())
    type_in(offline.locator("[data-exercise=my_predictions]"), RIGHT)
    cell = offline.locator("[data-cell]").nth(1)
    type_in(cell, edited := code_in(cell) + "\n# mine")
    press(cell, "add")
    type_in(offline.locator("[data-cell]").nth(2), "print(2 + 2)")
    text = downloaded(offline, offline.get_by_role("link", name="Download the notebook"))
    nbformat.validate(json.loads(text))
    code = [cell.source for cell in nbformat.reads(text, 4).cells if cell.cell_type == "code"]
    assert code[2:4] == [edited, "print(2 + 2)"] and f"{RIGHT}\n\n\nexercises.check(my_predictions)" in code
    expect(offline.locator("#download-steps")).to_contain_text("pip install")

    def start():
        hidden = f"import sys; sys.path = [p for p in sys.path if p != {str(lessons.BUNDLED.parent)!r}]\n"
        program = f"{hidden}{code[0]}\n{code[1]}\nprint(helpers.datasets.path('houses').exists(), helpers.__file__)"
        return subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True)

    assert "Unzip helpers.zip" in start().stderr
    zipfile.ZipFile(site / "downloads" / "helpers.zip").extractall(tmp_path)
    assert start().stdout.startswith(f"True {tmp_path}")


def test_a_cleared_cell_can_be_brought_back_after_a_reload(offline, site):
    offline.goto((site / LESSON).as_uri())
    first, own = (offline.locator("[data-cell]").nth(k) for k in (0, 1))
    press(first, "add")
    type_in(own, "mine = 41")
    press(own, "reset")
    offline.reload()
    press(first, "add")
    press(own, "restore")
    assert code_in(own) == "mine = 41"


def test_a_figure_follows_its_edited_python(offline, site):
    offline.goto((site / LESSON).as_uri())
    figure = driving.ready_figure(offline, "move_the_line")
    start, source = figure.locator(".mc-caption").inner_text(), figure.locator(".editor").text_content()
    figure.get_by_text("The Python behind it").click()
    type_in(figure, source.replace("return Scene(plot, board, caption=caption)", "return Scene(plot, caption='Mine')"))
    expect(figure.locator(".mc-caption")).to_have_text("Mine")
    expect(figure.locator(".mc-panel")).to_have_count(1)
    type_in(figure, renamed := source.replace("shrink the squares", "my way").replace("Intercept a₀", "Height"))
    expect(figure.locator(".mc-title")).to_have_text("Move the line, my way")
    with driving.picture_changes(figure):
        figure.get_by_role("slider", name="Height").press("ArrowRight")
    figure.locator(".cm-content").press("ControlOrMeta+End")
    offline.keyboard.insert_text("\n# a\n# b")
    notebook = nbformat.reads(downloaded(offline, offline.get_by_role("link", name="Download the notebook")), 4)
    assert any(f"{renamed}\n# a\n# b" in cell.source for cell in notebook.cells)
    for slip, said in [
        ("return 1 / 0 + Scene(", "ZeroDivisionError"),
        ("while True:\n        a0 += 1\n    return Scene(", "took too long"),
    ]:
        type_in(figure, source.replace("return Scene(", slip, 1))
        expect(figure.locator(".mc-footnotes .mc-error")).to_contain_text(said)
    figure.get_by_role("button", name="Reset", exact=True).click()
    expect(figure.locator(".mc-caption")).to_have_text(start)
    expect(figure.locator(".mc-panel")).to_have_count(2)
    expect(figure.get_by_role("button", name="Bring back my code")).to_be_visible()
