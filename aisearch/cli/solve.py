"""`aisearch solve`: one problem from a file or the command line."""

import json
import os
import re
import sys
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from math import isfinite
from pathlib import Path
from typing import Any

from ..errors import OptionError
from ..methods import (
    ALGORITHMS,
    CONVENTIONS,
    FAMILIES,
    algorithm_named,
    conventions_of,
    dashed,
    is_informed,
    pose,
    usual_algorithm,
)
from ..problems.puzzle import SlidingPuzzle
from ..protocols import family_of, labeller
from ..reading import read_estimates, read_problem
from ..results import AndOrResult, GameResult
from ..words import say

EXAMPLES = """examples:
  aisearch solve roads.csv --start A --goal E --algorithm uniform-cost --table
  aisearch solve roads.csv --start A --goal E --heuristic estimates.csv -o tree.pdf -o steps.html
  aisearch solve 283/164/705 --goal 123/804/765 --algorithm depth-first --bound 5
  aisearch solve and_or.json --measure max
  aisearch solve game.json --algorithm minimax --json

Exit codes: 0 solved; 1 no solution found; 2 a mistake in the command or its files."""


def configure(parser: ArgumentParser) -> None:
    parser.epilog = EXAMPLES
    add = parser.add_argument
    add(
        "file",
        metavar="FILE",
        help="a graph (table, JSON, GraphML, DOT), an AND/OR graph, a game tree, or a board such as 283/164/705",
    )
    add("--start", help="the start node")
    add("--goal", help="the goal node, several with commas between them, or the goal board")
    add(
        "--algorithm",
        "-a",
        help=f"{', '.join(map(dashed, ALGORITHMS))} (default: one that finds the best answer)",
    )
    add(
        "--heuristic",
        metavar="FILE",
        help="a table of estimates; for a board: manhattan, misplaced or linear-conflict",
    )
    add("--max-nodes", type=int, metavar="N", help="stop after generating this many nodes")
    add = parser.add_argument_group("reading a graph").add_argument
    add("--directed", action="store_true", default=None, help="each edge goes one way")
    add("--undirected", dest="directed", action="store_false", help="each edge goes both ways")
    add("--cost", metavar="NAME", help="the column or attribute that holds the costs")
    add = parser.add_argument_group("output").add_argument
    add(
        "--table",
        nargs="?",
        const="text",
        choices=["text", "markdown", "latex", "csv"],
        help="print OPEN and CLOSED for every step",
    )
    add("--json", action="store_true", help="print the status, path, cost and counts as JSON")
    add(
        "-o",
        "--output",
        action="append",
        default=[],
        metavar="FILE",
        help="write the figure (.svg .pdf .png .dot), stepper (.html) or table (.md .tex .csv); repeatable",
    )
    add("--slides", metavar="FILE.pdf", help="write a PDF with a page for each step")
    add("--view", choices=["tree", "map"], default="tree", help="what figures and slides show")
    add = parser.add_argument_group("conventions").add_argument
    for name, kind in CONVENTIONS.items():
        flag, text = (
            "--" + dashed("transposition_table" if name == "table" else name),
            say(f"convention.{name}").lower(),
        )
        how: dict[str, Any] = (
            {"action": BooleanOptionalAction}
            if kind is bool
            else {"choices": kind}
            if isinstance(kind, tuple)
            else {"type": kind, "metavar": "N"}
        )
        add(flag, dest=f"convention_{name}", help=text + " …" * isinstance(kind, tuple), **how)
    add("--order", metavar="LURD", help="the order in which a board's blank tries its moves")
    parser.set_defaults(run=solve)


def read(arguments: Namespace) -> tuple[Any, str]:
    """The problem, and a sentence on how it was understood."""
    if re.fullmatch(r"[\d\s/,_]+", arguments.file) and not os.path.exists(arguments.file):
        heuristic = (arguments.heuristic or "manhattan").replace("-", "_")
        puzzle = SlidingPuzzle(
            arguments.file, arguments.goal, heuristic=heuristic, order=arguments.order or "LURD"
        )
        return puzzle, "" if arguments.goal else say("reading.usual_goal", goal=puzzle.label(puzzle.goal))
    found = read_problem(arguments.file, directed=arguments.directed, cost=arguments.cost)
    estimates = read_estimates(arguments.heuristic) if arguments.heuristic else None
    return pose(found, arguments.start, arguments.goal, estimates), "" if family_of(found) else found.graph[
        "reading"
    ]


def as_json(result: Any, reading: str) -> dict[str, Any]:
    label = labeller(result.problem)
    facts = {"status": result.status, "algorithm": dashed(result.method)}
    if isinstance(result, GameResult):
        value = result.value if result.value is None or isfinite(result.value) else str(result.value)
        facts |= {"value": value, "move": result.move, "evaluated": result.evaluated}
    elif isinstance(result, AndOrResult):
        solution = result.solution and {
            label(n): [label(child) for child, _ in group] for n, group in result.solution.items()
        }
        facts |= {"solution": solution, "cost": result.cost}
    else:
        facts |= {
            "path": result.path and list(map(label, result.path)),
            "actions": result.actions,
            "cost": result.cost,
        }
    facts |= {"expanded": result.expanded, "generated": result.generated, "conventions": result.conventions}
    if reading and hasattr(result.problem, "directed"):
        facts |= {"directed": result.problem.directed, "reading": reading}
    return facts


def solve(arguments: Namespace) -> int:
    problem, reading = read(arguments)
    algorithm = algorithm_named(arguments.algorithm) if arguments.algorithm else usual_algorithm(problem)
    family = family_of(problem) or ""
    if algorithm not in FAMILIES[family]:
        suited = ", ".join(dashed(each.__name__) for each in FAMILIES[family])
        raise OptionError(f"{arguments.algorithm} cannot search this {family}. Choose from {suited}.")
    options = {
        name: value for name in CONVENTIONS if (value := getattr(arguments, f"convention_{name}")) is not None
    }
    for name in options.keys() - conventions_of(algorithm).keys():
        raise OptionError(
            f"{dashed(algorithm.__name__)} has no convention --{dashed(name)}. Choose another --algorithm."
        )
    if arguments.max_nodes is not None:
        options["max_nodes"] = arguments.max_nodes
    outputs = [*arguments.output, *filter(None, [arguments.slides])]
    for path in outputs:
        if any(
            source and Path(path).resolve() == Path(source).resolve()
            for source in (arguments.file, arguments.heuristic)
        ):
            raise OptionError(f"Writing {path} would destroy the input. Choose another name.")

    table = None
    if outputs or arguments.table:
        from ..trace import record

        trace = record(algorithm, problem, **options)
        for path in arguments.output:
            trace.save(path, view=arguments.view)
        if arguments.slides:
            trace.save_slides(arguments.slides, view=arguments.view)
        result, table = trace.result, arguments.table and trace.table()
    else:
        result = algorithm(problem, **options)

    if arguments.json:
        print(
            json.dumps(
                as_json(result, reading) | ({"table": [table.columns, *table.rows]} if table else {}),
                ensure_ascii=False,
            )
        )
    else:
        blind = is_informed(algorithm) and getattr(problem, "informed", True) is False
        answer = repr(result).replace("max_nodes=", "--max-nodes ")
        lines = [*filter(None, [reading]), *[say("playground.no_estimates")] * blind, answer]
        # A table in a file format has standard output to itself, so that it can be redirected.
        print(*lines, sep="\n", file=sys.stdout if arguments.table in (None, "text") else sys.stderr)
        if table:
            print("\n" * (arguments.table == "text") + getattr(table, f"to_{arguments.table}")().rstrip("\n"))
    return 0 if result.status == "solved" else 1


COMMANDS = {"solve": (configure, "search a graph, an AND/OR graph, a game tree or a puzzle")}
