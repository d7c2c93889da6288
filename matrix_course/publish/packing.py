"""Python, numpy and `helpers` as scripts. A page opened from disk may load those, and nothing else."""

import base64
import io
import json
import re
import sys
import sysconfig
import tempfile
import zipfile
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import brotli

from helpers.live.source import LEFT_OUT
from matrix_course.publish import runtime

Files = Mapping[str, bytes]
NOT_FOR_BROWSERS = re.compile(r"/(tests|testing|f2py|_examples|_pyinstaller)/|(_tests|conftest|lapack_lite)\.")
UNUSED = re.compile(rf"({'|'.join(sorted(LEFT_OUT))})[./]|encodings/(cp(?!437|125)|mac_(?!roman)|iso(?!8859))")
PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
DECODER = {"brotli.mjs": "brotli_dec_wasm.js", "brotli.wasm": "brotli_dec_wasm_bg.wasm"}  # browsers have none to call
# Pyodide starts an event loop that no page uses. These stand in for it, and spare the start all of asyncio.
NO_EVENT_LOOP = {"pyodide/webloop.py": b"def _initialize_event_loop(): pass", "asyncio.py": b"get_event_loop = None"}


def archive(files: Files, compression: int = zipfile.ZIP_STORED) -> bytes:
    """By default a zip with no compression of its own: Brotli does better on the whole."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as packed:
        for name, content in sorted(files.items()):
            packed.writestr(zipfile.ZipInfo(name), content, compression, compresslevel=1)
    return buffer.getvalue()


def unzipped(path: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as packed:
        return {name: packed.read(name) for name in packed.namelist() if not name.endswith("/")}


def wheel(name: str) -> dict[str, bytes]:
    return unzipped(next(runtime.fetch().glob(f"{name}-*.whl")))


def needed(files: Files) -> dict[str, bytes]:
    return {name: files[name] for name in files if name.endswith((".py", ".so")) and not NOT_FOR_BROWSERS.search(name)}


def as_json(value: object) -> str:
    """Safe inside a <script>."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")


def as_script(name: str, value: object) -> str:
    return f"(globalThis.courseAssets ??= {{}})[{json.dumps(name)}] = {as_json(value)};"


def pack(name: str, files: Files) -> str:
    """The decoder itself comes as it is."""

    def packed(one: str) -> str:
        content = files[one] if one in DECODER else brotli.compress(files[one], quality=10, lgwin=24)
        return base64.b64encode(content).decode()

    return as_script(name, {one: packed(one) for one in files})


def compiled(files: Files, docstrings: bool = False) -> dict[str, bytes]:
    """The same files, with bytecode in place of each module's source, so that no page spends its start compiling."""
    sources = {name: content.decode() for name, content in files.items() if name.endswith(".py")}
    bytecode = json.loads(runtime.node("compile.cjs", "compile the runtime", {"sources": sources, "docs": docstrings}))
    others = {name: content for name, content in files.items() if name not in sources}
    return others | {f"{name}c": base64.b64decode(code) for name, code in bytecode.items()}


def imported_at_once(standard: Files) -> set[str]:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "standard.zip")).write_bytes(archive(standard))
        return set(json.loads(runtime.node("imports.cjs", "try the runtime", str(path))))


def runtime_scripts() -> dict[str, str]:
    """A figure needs `python` and `numpy` to start. `library` is the rest of both; `workbooks` reads spreadsheets."""
    modules = runtime.fetch() / "node_modules"
    standard = unzipped(modules / "pyodide/python_stdlib.zip")
    standard = {name: code for name, code in standard.items() if not UNUSED.match(name)} | NO_EVENT_LOOP
    numpy = needed(wheel("numpy"))
    first, files = imported_at_once(standard), compiled(standard | numpy)

    def part(of: Files, at_once: bool) -> bytes:
        names = [re.sub(r"\.py$", ".pyc", name) for name in of if (name in first) == at_once]
        return archive({name: files[name] for name in names})

    start = {name: (modules / "pyodide" / name).read_bytes() for name in PYODIDE}
    start |= {name: (modules / "brotli-dec-wasm/pkg" / file).read_bytes() for name, file in DECODER.items()}
    packs = {
        "python": start | {"python_stdlib.zip": archive({}), "standard.zip": part(standard, True)},
        "numpy": {"numpy.zip": part(numpy, True)},
        "library": {"library.zip": part(standard | numpy, False)},
        "workbooks": {"workbooks.zip": archive(needed(wheel("python_calamine")))},
    }
    with ThreadPoolExecutor() as pool:
        scripts = pool.map(pack, packs, packs.values())
    return {f"{name}.js": script for name, script in zip(packs, scripts)} | {"licences.txt": licences()}


def licences() -> str:
    modules = runtime.fetch() / "node_modules"
    texts = {
        path.parent.relative_to(modules).as_posix(): path.read_text(encoding="utf-8")
        for path in sorted([*modules.glob("*/LICENSE*"), *modules.glob("@*/*/LICENSE*")])
        if "THIRD" not in path.name and "3RD" not in path.name
    }
    # Pyodide's package holds no licence file. It is under the MPL 2.0, whose text comes with axe-core.
    texts["Pyodide, source at https://github.com/pyodide/pyodide"] = texts.pop("axe-core")
    for build_tool in ("esbuild", "commander", "ws", "@types/emscripten"):
        texts.pop(build_tool, None)
    found = [Path(root, "LICENSE.txt") for root in (sysconfig.get_path("stdlib"), sys.base_prefix)]
    texts["Python, https://docs.python.org/3/license.html"] = next(
        (path.read_text(encoding="utf-8") for path in found if path.exists()), "Python Software Foundation License 2."
    )
    wheels = wheel("numpy") | wheel("python_calamine")
    texts |= {name: content.decode() for name, content in wheels.items() if ".dist-info/licenses/" in name}
    return "".join(f"\n\n===== {name} =====\n\n{text}" for name, text in texts.items())
