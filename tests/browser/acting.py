"""What a reader does on a page."""

import json

from playwright.sync_api import expect

LESSON = "02_normal_equation.html"
RIGHT = "def my_predictions(X, a):\n    return X @ a"
KEY = "02_normal_equation/my_predictions"


def press(root, action):
    root.locator(f"[data-action={action}]").first.click()


def type_in(root, code):
    root.locator(".cm-content").press("ControlOrMeta+a")
    root.page.keyboard.insert_text(code)


def code_in(root):
    root.scroll_into_view_if_needed()
    root.locator(".cm-content").wait_for()
    return "\n".join(root.locator(".cm-line").all_text_contents())


def submit(page, code, name="my_predictions"):
    exercise = page.locator(f"[data-exercise={name}]")
    type_in(exercise, code)
    press(exercise, "check")
    return exercise


def run(cell, code=None):
    """Run a cell, after typing over it if there is code, and give its output."""
    if code is not None:
        type_in(cell, code)
    press(cell, "run")
    expect(cell).not_to_have_attribute("data-state", "running", timeout=120_000)
    return cell.locator("[data-output]").inner_text().strip()


def downloaded(page, control):
    with page.expect_download() as download:
        control.click()
    return download.value.path().read_text(encoding="utf-8-sig")


def saved(page):
    return json.loads(downloaded(page, page.locator("#save-progress")))


def load(page, answers):
    text = answers if isinstance(answers, str) else json.dumps(answers)
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Load answers").click()
    chooser.value.set_files({"name": "a.json", "mimeType": "text/json", "buffer": text.encode()})


def settled(panel):
    expect(panel).to_have_attribute("data-state", "ready", timeout=120_000)
    return panel.locator("[data-result]")


def give(panel, name, content):
    panel.locator("input[type=file][data-own-file]").set_input_files(
        {"name": name, "mimeType": "text/csv", "buffer": content}
    )
    return settled(panel)
