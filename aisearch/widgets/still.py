"""A widget's output also carries a picture and an outline, for viewers that run no script and for nbval."""

import html
from typing import Any

from ..drawing.figure import Figure
from ..markup import tag
from ..words import say

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


class WithStill:
    """Mixed into a widget, ahead of its base class."""

    model_id: str

    def still(self) -> Figure:
        raise NotImplementedError

    def _remark(self) -> str:
        return say("control.needs_kernel")

    def _remark_html(self) -> str:
        return tag("p", tag("small", tag("em", html.escape(self._remark()))))

    def _outline(self, still: Figure) -> str:
        return still.outline()

    def _repr_mimebundle_(self, **options: Any) -> Any:
        still = self.still()
        return {
            WIDGET_VIEW: {"version_major": 2, "version_minor": 1, "model_id": self.model_id},
            "text/html": tag("div", still._repr_html_() + self._remark_html()),
            "text/plain": self._outline(still),
        }

    def __repr__(self) -> str:
        return self._outline(self.still())
