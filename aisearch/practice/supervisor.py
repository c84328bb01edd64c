"""Running a student's function so that nothing it does can hang the kernel."""

import os
import sys
import sysconfig
import threading
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass
from io import StringIO
from pathlib import Path
from types import FrameType
from typing import Any, Literal

MAX_LINES = 300_000  # a right answer to these small problems runs a few thousand
PATIENCE = 2.0  # seconds in which no line runs
NOT_STUDENTS = (
    str(Path(__file__).parents[1]) + os.sep,
    *{sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")},
    "<frozen",
)


@dataclass
class Ending:
    kind: Literal["returned", "raised", "endless", "stuck"] = "stuck"
    value: Any = None  # what was returned or raised
    line: str = ""  # where it was raised


def supervise(function: Callable[..., Any], *arguments: Any) -> Ending:
    """Call the function on a thread of its own, and count the lines that it runs."""
    ending, done = Ending(), threading.Event()
    progress = [0, 0]  # the student's lines, and calls of any code

    def on_line(frame: FrameType, event: str, argument: Any) -> Any:
        progress[0] += 1
        if progress[0] > MAX_LINES:
            ending.kind = "endless"
            done.set()
            threading.Event().wait()  # park for good: an exception could be swallowed by a bare `except:`
        return on_line

    def on_call(frame: FrameType, event: str, argument: Any) -> Any:
        progress[1] += 1
        filename = frame.f_code.co_filename
        return on_line if filename == own_file or not filename.startswith(NOT_STUDENTS) else None

    def run() -> None:
        sys.settrace(on_call)
        try:
            value = function(*arguments)
            ending.kind, ending.value = "returned", value
        except BaseException as error:
            sys.settrace(None)
            own = [f for f in traceback.extract_tb(error.__traceback__) if not f.filename.startswith(NOT_STUDENTS)]
            ending.kind, ending.value, ending.line = "raised", error, (own[-1].line or "") if own else ""
        done.set()

    own_file = getattr(getattr(function, "__code__", None), "co_filename", None)
    with redirect_stdout(StringIO()):  # its debugging prints would come once for every test problem
        threading.Thread(target=run, daemon=True).start()
        seen = None
        while seen != (seen := tuple(progress)) and not done.wait(PATIENCE):
            if progress[1] > 20 * MAX_LINES:
                return Ending("endless")
    return ending
