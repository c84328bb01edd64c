"""Copying the chapters to a student's folder, and opening them."""

import json
import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from ..files import write_file
from ..words import language
from .chapters import IN_A_CLONE, NOTEBOOKS, chapters

MANIFEST = ".aisearch.json"  # the digest of each file as it was copied


def copy_chapters(folder: Path) -> list[Path]:
    """Bring the folder up to date. Returns the notebooks that were left alone, because they have changed."""
    copied: dict[str, str] = {}
    with suppress(OSError, ValueError, TypeError):  # with no record, every notebook there counts as changed
        copied.update(json.loads((folder / MANIFEST).read_bytes()))
    kept = []
    for chapter in chapters(language()):
        name, new = chapter.relative_to(NOTEBOOKS).as_posix(), chapter.read_bytes()
        target = folder / name
        present = sha256(target.read_bytes()).hexdigest() if target.is_file() else None
        if present in (None, copied.get(name), sha256(new).hexdigest()):
            write_file(target, new)
            copied[name] = sha256(new).hexdigest()
        else:
            kept.append(target)
    write_file(folder / MANIFEST, json.dumps(copied, indent=1).encode())
    return kept


def open_course(folder: Path | None, jupyter_options: list[str]) -> None:
    from jupyterlab.labapp import main

    if folder is None and IN_A_CLONE:
        folder = NOTEBOOKS
    else:
        folder = folder or Path("aisearch-course")
        for path in copy_chapters(folder):
            print(f"Kept your {path}. Rename or delete it to get a fresh copy.", flush=True)
    first = chapters(language())[0].relative_to(NOTEBOOKS).as_posix()
    in_a_container = hasattr(os, "geteuid") and os.geteuid() == 0  # where root is often the only user
    options = [f"--ServerApp.root_dir={folder.resolve()}", f"--LabApp.default_url=/lab/tree/{first}"]
    main([*options, *["--allow-root"] * in_a_container, *jupyter_options])  # type: ignore[no-untyped-call]
