"""`check`: try a student's plain function on many small problems, and report the smallest that it gets wrong."""

from collections.abc import Callable
from inspect import signature
from typing import Any

from ..errors import OptionError, check_choice
from ..methods import ALGORITHMS, Algorithm, family_searched_by
from ..results import MEASURES, Measure
from ..search.solutions import solution_trees
from ..words import say
from .attempts import Attempt, Fault, Spy
from .cases import Case
from .judge_paths import StateSpaceJudge
from .judge_values import CostJudge, GameJudge
from .misconceptions import Method
from .reports import Report, unanswered
from .supervisor import Ending, supervise

Judge = StateSpaceJudge | GameJudge | CostJudge


def takes(function: Callable[..., Any], count: int) -> bool:
    try:
        signature(function).bind(*[None] * count)
    except TypeError:
        return False
    return True


def choose_judge(function: Callable[..., Any], like: Algorithm, measure: Measure) -> Judge:
    check_choice("measure", measure, MEASURES)
    if not callable(function):
        raise OptionError(
            "check takes your function itself, with no brackets: ai.check(my_search, like=ai.a_star)."
        )
    if like in (ALGORITHMS["ao_star"], solution_trees):
        return CostJudge(Method(ALGORITHMS["ao_star"], {"measure": measure}))
    family = family_searched_by(like)
    if family == "AND/OR problem":
        raise OptionError("For an AND/OR graph, check a function that gives the least cost: like=ai.ao_star.")
    if family == "game":
        return GameJudge(Method(like))
    has_bound = list(signature(function).parameters)[1:2] in (["bound"], ["limit"]) or not takes(function, 1)
    return StateSpaceJudge(Method(like), bounded=like.__name__ == "depth_first" and has_bound)


def check(function: Callable[..., Any], *, like: Algorithm, measure: Measure = "sum") -> Report:
    """Does `function(problem)` search as `like` does?

    For a state space it returns the list of states from the start to a goal, or None. Like `depth_first`, it
    may take a second argument, `bound`. For a game it returns the start's value. Like `ao_star`, it returns the
    cost of the cheapest solution tree by `measure`, or ∞.
    """
    judge = choose_judge(function, like, measure)

    def attempt_at(case: Case) -> tuple[Attempt, Ending]:
        spy = Spy(case.problem, judge.members, judge.watched)
        ending = supervise(function, spy, *[case.bound] * getattr(judge, "bounded", False))
        return Attempt(case, ending.value if ending.kind == "returned" else None, spy.calls[:]), ending

    cases = judge.cases()
    attempts = []
    for case in cases:
        attempt, ending = attempt_at(case)
        if isinstance(ending.value, NotImplementedError):
            return unanswered()
        attempts.append(attempt)
        if fault := judge.fault(attempt) if ending.kind == "returned" else crash(ending):
            break
    else:
        return Report(True, [say("check.passed", count=len(cases))])

    text, cause = fault
    if cause is None and ending.kind == "returned":
        for later in cases[len(attempts) :]:
            more, later_ending = attempt_at(later)
            if later_ending.kind in ("endless", "stuck"):
                break
            attempts += [more] * (later_ending.kind == "returned")
        cause = next(
            (key for key, method in judge.suspects() if all(judge.acts_like(method, a) for a in attempts)),
            None,
        )
    cause = cause or (judge.lesson(case) if isinstance(judge, StateSpaceJudge) else case.lesson)
    lines = [say("check.failed", problem=judge.describe(case)), text]
    lines += [say("check.cause", cause=say(f"misconception.{cause}"))] if cause else []
    return Report(False, lines, cause, figure=lambda: judge.figure(attempt))


def crash(ending: Ending) -> Fault:
    if ending.kind != "raised":
        return say(f"check.{ending.kind}"), "blocking_queue" if ending.kind == "stuck" else None
    error = ending.value
    text = say("check.raised", error=f"{type(error).__name__}: {error!s:.200}", line=ending.line or "?")
    compared = isinstance(error, TypeError) and "not supported between" in str(error)
    return text, "tie_compares_states" if compared else "cycles" if isinstance(
        error, RecursionError
    ) else None
