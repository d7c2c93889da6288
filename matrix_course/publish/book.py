"""The course as a book of static pages."""

import base64
import json
import zipfile
from urllib.parse import quote

from matrix_course import CourseError
from matrix_course.course import Course, number_of
from matrix_course.publish import assets, packing
from matrix_course.publish.decks import PYTHON_ASSETS, decks
from matrix_course.publish.links import TERM, Links, link_to
from matrix_course.publish.page import PACKAGES, Page, modules_of
from matrix_course.publish.templating import part


def search_index(pages: list[Page], links: Links) -> list[dict[str, object]]:
    return [
        {
            "lesson": page["title"],
            "title": section["title"],
            "link": link_to(page["name"], section["anchor"]),
            "text": section["text"],
            "isTerm": section["level"] == "term",
        }
        for page in pages
        for kept in ["".join(filter(links.is_taught, TERM.findall(page["body"])))]
        for section in page["sections"]
        if section["text"] and (section["level"] != "term" or f'id="{section["anchor"]}"' in kept)
    ]


def catalogue(pages: list[Page], links: Links) -> list[dict[str, object]]:
    """What the front page needs to tally a reader's work, and to ask a question again."""
    return [
        {
            "name": page["name"],
            "title": page["title"],
            "link": link_to(page["name"]),
            "tasks": [task | {"html": links.resolve(task["html"])} for task in page["tasks"]],
        }
        for page in pages
    ]


def helpers_zip(modules: dict[str, str]) -> bytes:
    """What a downloaded notebook imports."""
    files = {name: path.read_bytes() for name, path in assets.helper_files().items()}
    return packing.archive(files | {name: text.encode() for name, text in modules.items()}, zipfile.ZIP_DEFLATED)


def inlined(page: Page | None, has_figure: bool) -> list[str]:
    """The scripts that a single file carries inside it."""
    runs_code = page is not None and bool(page["cells"] or page["tasks"])
    names = ["search.js"] + (sorted(PYTHON_ASSETS) + ["editor.js"]) * (runs_code or has_figure)
    names += ["maths.js"] * bool(page and page["tasks"])
    return [*names, *["workbooks.js"] * bool(page and page["has_panel"]), "book.js"]


def site_files(course: Course, pages: list[Page], single_file: bool) -> dict[str, str | bytes]:
    if "index" in course.names:
        raise CourseError("index.ipynb would take the place of the front page. Give it another name.")
    links, shared = Links(course, pages), assets.shared(modules_of(pages))
    shared["search.js"] = packing.as_script("search", search_index(pages, links))
    del shared["sheet.css"]
    names = assets.file_names(shared)
    groups: dict[str, list[Page]] = {}
    for page in pages:
        groups.setdefault(course.parts[page["name"]], []).append(page)
    common = {"course": course, "groups": groups, "link_to": link_to, "number_of": number_of, "files": names}
    common |= {"inside": shared if single_file else None, "resolve": links.resolve, "packages": PACKAGES}
    figures = {name: html for page in reversed(pages) for name, html in reversed(page["figures"].items())}
    opening = figures.get(course.opening) or next(reversed(figures.values()), "")
    front = {"pages": pages, "opening": opening, "catalogue": catalogue(pages, links)}
    files: dict[str, str | bytes] = {
        "index.html": part("front", page=None, scripts=inlined(None, bool(opening)), **front, **common)
    }
    for before, page, after in zip([None, *pages], pages, [*pages[1:], None]):
        name, notebook = f"downloads/{page['name']}.ipynb", json.dumps(page["notebook"], indent=1, ensure_ascii=False)
        url = f"data:application/x-ipynb+json;base64,{base64.b64encode(notebook.encode()).decode()}"
        own = {"page": page, "before": before, "after": after, "download": url if single_file else quote(name)}
        files[f"{page['name']}.html"] = part("lesson", scripts=inlined(page, bool(page["figures"])), **own, **common)
        files |= {} if single_file else {name: notebook}
    if not single_file:
        files |= assets.as_files(shared, names) | {"downloads/helpers.zip": helpers_zip(modules_of(pages))}
        files |= {f"slides/{name}": deck for name, deck in decks(course, pages, links, names, in_site=True).items()}
    return files
