"""The commands that handle the course as a whole: lab, figures, site and refresh."""

from argparse import ArgumentParser, Namespace
from pathlib import Path


def configure_lab(parser: ArgumentParser) -> None:
    parser.epilog = "Other options go to JupyterLab: aisearch lab --no-browser --port=9000"
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        metavar="FOLDER",
        help="the chapters are copied here, and never over one that has changed "
        "(default: aisearch-course; a clone opens its own notebooks)",
    )
    parser.set_defaults(run=lab)


def lab(arguments: Namespace) -> None:
    from ..course.lab import open_course

    open_course(arguments.folder, arguments.others)


def configure_figures(parser: ArgumentParser) -> None:
    parser.add_argument(
        "folder", nargs="?", type=Path, metavar="FOLDER", help="default: figures, or figures/zh in Chinese"
    )
    parser.add_argument("--format", choices=["svg", "pdf", "png", "dot"], default="svg")
    parser.set_defaults(run=figures)


def figures(arguments: Namespace) -> None:
    from .. import textbook
    from ..course.chapters import edition

    folder = arguments.folder or edition(Path("figures"), arguments.language)
    for name in textbook.FIGURES:
        textbook.figure(name).save(folder / f"figure-{name}.{arguments.format}")
    print(f"Wrote {len(textbook.FIGURES)} figures to {folder}")


def configure_site(parser: ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", type=Path, metavar="FOLDER", help="default: site, or site/zh in Chinese")
    parser.set_defaults(run=site)


def site(arguments: Namespace) -> None:
    from ..course.chapters import edition
    from ..course.site import build_site

    folder = arguments.folder or edition(Path("site"), arguments.language)
    build_site(folder)
    print(f"Open {folder / 'index.html'} in a browser.")


def configure_refresh(parser: ArgumentParser) -> None:
    parser.add_argument(
        "chapters", nargs="*", metavar="CHAPTER", help="the beginning of its name, such as 03 (default: all)"
    )
    parser.add_argument(
        "--translated", action="store_true", help="record that the Chinese text now matches the English"
    )
    parser.set_defaults(run=refresh)


def refresh(arguments: Namespace) -> None:
    from ..course.refresh import refresh

    refresh(arguments.chapters, arguments.translated)


COMMANDS = {
    "lab": (configure_lab, "open the course in JupyterLab"),
    "figures": (configure_figures, "write the textbook's figures"),
    "site": (configure_site, "build the course as static pages that work offline"),
    "refresh": (configure_refresh, "in a clone, run the chapters and save their outputs"),
}
