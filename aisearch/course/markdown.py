"""A chapter's text as HTML that needs no script: formulas become MathML, and code is coloured beforehand."""

import mistune
from latex2mathml.converter import convert
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer, TextLexer


def code_block(code: str, language: str | None = "python") -> str:
    return str(highlight(code, PythonLexer() if language == "python" else TextLexer(), HtmlFormatter()))


def code_styles() -> str:
    return "\n".join(HtmlFormatter(style="xcode").get_token_style_defs(".highlight"))


class Renderer(mistune.HTMLRenderer):
    def block_code(self, code: str, info: str | None = None) -> str:
        return code_block(code, info)

    def link(self, text: str, url: str, title: str | None = None) -> str:
        return super().link(text, url.replace(".ipynb", ".html"), title)

    def inline_math(self, text: str) -> str:
        return convert(text)

    def block_math(self, text: str) -> str:
        return convert(text, display="block")


def markdown(source: str) -> str:
    return str(mistune.create_markdown(renderer=Renderer(escape=False), plugins=["table", "math"])(source))
