"""The Stepper widget."""

from os import PathLike
from typing import Any

import anywidget
import traitlets

from ..drawing.figure import Figure, panels
from ..errors import OptionError, check_choice
from ..replay.steps import title
from ..replay.timeline import Numbers
from ..trace import Trace, View
from ..words import say
from .page import page, save_page
from .payload import pack, pane, script, styles
from .still import WithStill


class Canvas(WithStill, anywidget.AnyWidget):
    """Runs the ES module on `data`. Stepping needs nothing more from the kernel."""

    _esm = script()
    _css = styles()
    data = traitlets.Bytes().tag(sync=True)


class Stepper(Canvas):
    """Step through a recorded search, or through several side by side on one slider.

    `step` is the number of expansions shown. It is synced, so other widgets can link to it.
    """

    step = traitlets.Int(0).tag(sync=True)

    def __init__(
        self, *traces: Trace, step: int = 0, view: View = "tree", numbers: Numbers = "expansions", whole: bool = False
    ) -> None:
        check_choice("view", view, ("tree", "map"))
        self._view, self._numbers, self._whole = view, numbers, whole
        data = self._load(traces)
        super().__init__(data=data, step=step)

    def _load(self, traces: tuple[Trace, ...]) -> bytes:
        if not traces or not all(isinstance(trace, Trace) for trace in traces):
            raise OptionError("A stepper shows a trace. Record one: Stepper(ai.record(ai.a_star, problem)).")
        self.traces = traces
        timelines = [trace.timeline(self._numbers, self._whole) for trace in traces]
        self.last_step = max(len(timeline.stops) for timeline in timelines) - 1
        return pack([pane(timeline, self._view) for timeline in timelines])

    @traitlets.validate("step")
    def _within_the_search(self, proposal: Any) -> int:
        step: int = proposal["value"]
        return max(0, self.last_step + 1 + step) if step < 0 else min(step, self.last_step)

    def show(self, *traces: Trace, view: View | None = None) -> None:
        """Show other searches in this stepper, at their results."""
        self._view = view or self._view
        data = self._load(traces)
        with self.hold_sync():
            self.data, self.step = data, self.last_step

    def _title(self, trace: Trace) -> str:
        timeline = trace.timeline(self._numbers, self._whole)
        return title(timeline.method, timeline.conventions)

    def still(self) -> Figure:
        """The last step, for viewers that run no script."""
        figures = [
            trace.figure(whole=self._whole, numbers=self._numbers, view=self._view).captioned(self._title(trace))
            for trace in self.traces
        ]
        wide = sum(right - left for left, _, right, _ in (figure.picture.bounds() for figure in figures)) > 1000
        return figures[0] if len(figures) == 1 else panels(figures, columns=1 if wide else None)

    def _remark(self) -> str:
        return say("control.still")

    def _outline(self, still: Figure) -> str:
        return "\n".join([still.outline(), *(trace.narration() for trace in self.traces)])

    def to_html(self) -> str:
        """One page that works offline."""
        return page(self.data, " | ".join(map(self._title, self.traces)), self.still(), step=self.step)

    def save(self, path: str | PathLike[str]) -> None:
        save_page(path, self.to_html())
