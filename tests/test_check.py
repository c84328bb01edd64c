from collections import deque

import pytest
import students as s

import aisearch as ai


def by_g(g, h):
    return g


def by_h(g, h):
    return h


RIGHT = [
    (ai.a_star, s.best_first()),
    (ai.a_star, s.best_first(tie=-1, step=-1)),
    (ai.a_star, s.a_star_with_a_plain_set),
    (ai.uniform_cost, s.best_first(by_g, closed=True)),
    (ai.uniform_cost, s.uniform_cost_over_paths),
    (ai.greedy_best_first, s.best_first(by_h, once=True, tie=-1)),
    (ai.greedy_best_first, s.best_first(by_h, closed=True)),
    (ai.breadth_first, s.by_list(deque.popleft)),
    (ai.breadth_first, s.by_list(deque.popleft, early=True)),
    (ai.breadth_first, s.with_pointers()),
    (ai.depth_first, s.by_list(deque.pop)),
    (ai.depth_first, lambda problem: s.bounded(visited=True)(problem)),
    (ai.depth_first, lambda problem: s.bounded()(problem)),
    (ai.depth_first, s.bounded()),
    (ai.iterative_deepening, s.deepening),
    (ai.ida_star, s.ida_star),
    (ai.cheapest_child_first, s.climbing(lambda problem, state, cost: cost)),
    (ai.local_best_first, s.climbing(lambda problem, state, cost: problem.heuristic(state))),
    (ai.alpha_beta, s.negamax()),
    (ai.alpha_beta, s.negamax(strict=True, step=-1)),
    (ai.minimax, s.negamax(cuts=False)),
    (ai.ao_star, s.tree_cost()),
]
WRONG = [
    (ai.a_star, s.best_first(closed=True), "no_reopening"),
    (ai.a_star, s.best_first(by_h), "h_alone"),
    (ai.a_star, s.best_first(by_g), "g_alone"),
    (ai.a_star, s.best_first(early=True), "goal_at_generation"),
    (ai.uniform_cost, s.best_first(by_g, once=True), "repeats_generated"),
    (ai.uniform_cost, s.best_first(by_g, last_edge=True), "last_edge_for_g"),
    (ai.uniform_cost, s.by_list(deque.popleft), "costs_ignored"),
    (ai.uniform_cost, s.climbing(lambda problem, state, cost: cost), "only_children_sorted"),
    (ai.uniform_cost, s.heap_of_states, "tie_compares_states"),
    (ai.greedy_best_first, s.best_first(), "g_added"),
    (ai.breadth_first, s.by_list(deque.pop), "stack_for_queue"),
    (ai.breadth_first, s.by_list(deque.popleft, remember=False), "cycles"),
    (ai.breadth_first, s.by_list(deque.popleft, early=True, start_tested=False), "start_is_goal"),
    (ai.breadth_first, s.with_pointers(falsy=True), "falsy_state"),
    (ai.breadth_first, s.with_pointers(backward=True), "path_backward"),
    (ai.breadth_first, s.waits_on_an_empty_queue, "blocking_queue"),
    (ai.breadth_first, lambda problem: True, "what_to_return"),
    (ai.depth_first, s.by_list(deque.popleft), "queue_for_stack"),
    (ai.depth_first, s.bounded(visited=True), "visited_under_a_bound"),
    (ai.depth_first, s.bounded(slack=1), "bound_off_by_one"),
    (ai.depth_first, s.bounded(slack=-1), "bound_off_by_one"),
    (ai.iterative_deepening, s.with_pointers(), "no_rounds"),
    (ai.alpha_beta, s.negamax(cuts=False), "no_cuts"),
    (ai.alpha_beta, s.negamax(floor=0), "zero_for_infinity"),
    (ai.alpha_beta, s.negamax(carry=False), "alpha_not_carried"),
    (ai.ao_star, s.tree_cost(max), "max_for_sum"),
    (ai.ao_star, s.tree_cost(dead_end=0), "dead_end"),
    (ai.ao_star, s.tree_cost(children=set), "shared_counts_twice"),
]


@pytest.mark.parametrize(("like", "function"), RIGHT)
def test_right_code_in_any_style_passes(like, function):
    report = ai.check(function, like=like)
    assert report.passed, str(report)


@pytest.mark.parametrize(("like", "function", "cause"), WRONG)
def test_wrong_code_is_told_why(like, function, cause):
    report = ai.check(function, like=like)
    assert (report.passed, report.misconception) == (False, cause), str(report)
    assert "<img" in report._repr_html_()


def test_the_report_has_the_smallest_problem_and_both_searches():
    report = ai.check(s.best_first(closed=True), like=ai.a_star)
    assert "S→A 1, S→B 4, A→B 1, B→G 5; h(A) = 5" in str(report)
    assert "cost 9. Expected: S, A, B, G, of cost 7" in str(report)
    assert ["B 2 (closed)" in report.figure().outline(), "B 2, 4 (closed)" in report.figure().outline()] == [True] * 2
    with pytest.raises(AssertionError, match="never reopened"):
        report.assert_passed()


def test_conventions_can_be_stated():
    assert ai.check(s.best_first(closed=True), like=ai.a_star, reopen=False)
    assert not ai.check(s.negamax(strict=True), like=ai.alpha_beta, cut_on=">=")
    assert ai.check(s.tree_cost(max, children=lambda group: group.items()), like=ai.ao_star, measure="max")


def test_no_cause_is_named_that_the_runs_refute():
    report = ai.check(s.best_first(lambda g, h: g + h / 2), like=ai.a_star)
    assert (report.passed, report.misconception) == (False, None)


def test_cuts_must_follow_one_convention():
    def loses_deep_beta_cuts(game, state="A", maximizing=True, alpha=-1e400, beta=1e400):
        values = []
        for _, child in game.moves(state):
            values.append(loses_deep_beta_cuts(game, child, not maximizing, alpha, beta))
            alpha, beta = (max(alpha, *values), beta) if maximizing else (alpha, min(values))
            if alpha >= beta:
                break
        return (max if maximizing else min)(values, default=game.evaluate(state) if not values else 0)

    assert not ai.check(loses_deep_beta_cuts, like=ai.alpha_beta)


def test_an_exception_or_an_endless_loop_is_a_report():
    assert "ZeroDivisionError" in str(ai.check(lambda problem: 1 / 0, like=ai.a_star))
    assert "did not end" in str(ai.check(s.swallows_everything, like=ai.a_star))
    assert "SystemExit" in str(ai.check(lambda game: __import__("sys").exit(), like=ai.minimax))
