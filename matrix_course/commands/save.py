"""`matrix-course save`: the answers in a reader's notebooks, as the file that the site saves and loads."""

from pathlib import Path

from helpers.checker.workbook import without_calls
from helpers.host import NOTE
from matrix_course import CourseError
from matrix_course.classwork.saved import Entry, written
from matrix_course.course import find_folder, read_course
from matrix_course.lessons import BUNDLED
from matrix_course.outline import Task, tasks_in
from matrix_course.publish.output import write_report


def entry_for(task: Task, time: float) -> Entry | None:
    """The verdict is the one that the notebook shows. One that was saved without it is checked now."""
    code = without_calls("".join(task.cell["source"]))
    notes = [output.get("metadata", {}).get(NOTE, {}) for output in task.cell.get("outputs", [])]
    shown = next((note["result"] for note in notes if "result" in note), None)
    if shown and shown["state"] != "blank":
        state, mistake = shown["state"], shown["mistake"]
    else:
        verdict = task.workbook.check_source(task.name, code)
        if verdict.state == "blank":
            return None
        state, mistake = verdict.state, verdict.mistake
    if state == "passed":
        return {"code": code, "passed": True, "passed_code": code, "time": time}
    return {"code": code, "misses": 1, "mistakes": [mistake] * bool(mistake), "time": time}


def run(out: Path | None = None, name: str = "", lessons: Path | None = None, overwrite: bool = False) -> None:
    course, out, entries = read_course(find_folder(lessons)), out or Path("matrix-course-answers.json"), {}
    for path in sorted(course.folder.glob("*.ipynb"), key=lambda path: path.stat().st_mtime):
        for task in tasks_in(path):
            if task.kind == "exercise" and (entry := entry_for(task, round(1000 * path.stat().st_mtime))):
                entries[task.key] = entry
    if not entries and course.folder == BUNDLED and not course.folder.is_relative_to(Path.cwd()):
        raise CourseError("There are no lessons here. Go to the folder that has yours, or give --lessons DIR.")
    if not entries:
        raise CourseError(f"The notebooks in {course.folder.resolve()} hold no answers. Save them in JupyterLab first.")
    write_report(out, written(name, entries), overwrite)
    print(f"Wrote {out}. Answers: {len(entries)}, of which {sum('passed' in one for one in entries.values())} passed.")
