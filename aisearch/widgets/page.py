"""The widgets' ES module with no kernel: as one offline page, or embedded in a page of the site."""

import html
from base64 import b64encode
from os import PathLike

from ..drawing.figure import Figure
from ..files import check_ending, write_file
from ..markup import document, tag
from ..replay import steps
from ..replay.timeline import Timeline
from .payload import HERE, pack, pane, script, styles

PAGE_STYLE = """
html { color-scheme: light dark; }
body .aisearch:focus-visible { outline: none; }
body { max-width: 1400px; margin: 8px auto; padding: 0 8px; }
body .aisearch { color-scheme: inherit; font-size: 15px; --height: max(396px, 100vh - 180px); }
body .ai-quiz + .ai-pane { --height: max(340px, 100vh - 220px); }
"""


def standalone_script() -> str:
    """A classic script, because browsers refuse to load modules from file:// addresses."""
    module = script().replace("export default { render };", "")
    return f'(() => {{\n"use strict";\n{module}\n{(HERE / "standalone.js").read_text(encoding="utf-8")}}})();\n'


def embedded(data: bytes, fallback: str, step: int = 0) -> str:
    """An element that the standalone script brings to life. Until then it shows the fallback."""
    return f'<div data-aisearch="{b64encode(data).decode()}" data-step="{step}">{fallback}</div>'


def stepper_page(timeline: Timeline, still: Figure, view: str) -> str:
    return page(pack([pane(timeline, view)]), steps.title(timeline.method, timeline.conventions), still)


def page(data: bytes, title: str, still: Figure, step: int = 0) -> str:
    fallback = f"<noscript>{still._repr_html_()}<pre>{html.escape(still.outline())}</pre></noscript>"
    body = embedded(data, fallback, step) + tag("script", standalone_script())
    return document(title, tag("style", styles() + PAGE_STYLE), body)


def save_page(path: str | PathLike[str], text: str) -> None:
    check_ending(path, (".html", ".htm"))
    write_file(path, text.encode())
