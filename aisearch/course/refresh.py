"""Saving the chapters' outputs, and keeping the Chinese edition in step with the English one.

A Chinese notebook owns only its text cells. Each has the id of the English cell that it translates, and that
cell's digest in its metadata. The code cells are copied from the English notebook.
"""

import re
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from hashlib import sha256
from pathlib import Path
from typing import Any

import nbformat

from ..errors import OptionError, SearchError
from ..widgets.still import WIDGET_VIEW
from .chapters import IN_A_CLONE, chapters, execute, read_notebook

IMPORTS = re.compile(r"import aisearch as ai\n(from .*\n)*")


def digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:12]


def in_chinese(code: str) -> str:
    """The one change to the code: after the imports, it switches the language."""
    return IMPORTS.sub('\\g<0>\nai.set_language("zh")\n', code, count=1)


def chinese_edition(english: Any, chinese: Any, translated: bool = False) -> Any:
    """The English notebook with the Chinese one's text cells. A text with no translation yet stays English."""
    texts = {cell.id: cell for cell in chinese.cells if cell.cell_type == "markdown"}
    merged = deepcopy(english)
    for number, cell in enumerate(merged.cells):
        if cell.cell_type == "code":
            cell.source = in_chinese(cell.source)
        elif cell.id in texts:
            merged.cells[number] = deepcopy(texts[cell.id])
            if translated:
                merged.cells[number].metadata["translates"] = digest(cell.source)
    return merged


def save_outputs(notebook: Any, path: Path) -> None:
    execute(notebook, str(path))
    for cell in notebook.cells:
        for output in cell.get("outputs", ()):
            output.get("data", {}).pop(WIDGET_VIEW, None)  # with no kernel behind it, a view shows an error
    notebook.metadata = {
        "kernelspec": {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"},
        "language_info": {"name": "python"},
    }
    nbformat.write(notebook, path)  # type: ignore[no-untyped-call]
    print(f"Refreshed {path}", flush=True)


def refresh(names: list[str], translated: bool = False) -> None:
    if not IN_A_CLONE:
        raise SearchError("refresh rewrites the course's own notebooks, so it works only in a clone.")
    paths = [path for path in chapters("en") if path.name.startswith(tuple(names or [""]))]
    if not paths:
        raise OptionError(f"No chapter's name begins with {' or '.join(names)}.")
    jobs = []
    for path in paths:
        jobs.append((english := read_notebook(path), path))
        if (twin := path.parent / "zh" / path.name).exists():
            jobs.append((chinese_edition(english, read_notebook(twin), translated), twin))
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda job: save_outputs(*job), jobs))
