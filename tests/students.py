"""Searches as students write them. `best_first` makes many variants, by a switch for each choice or slip."""

import heapq
import math
import queue
from collections import deque
from itertools import count


def best_first(
    key=lambda g, h: g + h, *, closed=False, once=False, early=False, tie=1, step=1, last_edge=False, stop=True
):
    def search(problem):
        counter, best, done, found = count(1), {problem.start: 0}, set(), None
        heap = [(0, 0, 0, [problem.start])]
        while heap:
            _, _, g, path = heapq.heappop(heap)
            if problem.is_goal(path[-1]):
                found = found or path
                if stop:
                    return path
            if closed and path[-1] in done:
                continue
            done.add(path[-1])
            for _, state, cost in list(problem.successors(path[-1]))[::step]:
                if early and problem.is_goal(state):
                    return [*path, state]
                if state not in best or (g + cost < best[state] and not once):
                    best[state] = g + cost
                    priority = key(cost if last_edge else g + cost, problem.heuristic(state))
                    heapq.heappush(heap, (priority, tie * next(counter), g + cost, [*path, state]))
        return found

    return search


def a_star_with_a_plain_set(problem):
    g, parent, OPEN = {problem.start: 0}, {}, {problem.start}
    while OPEN:
        node = min(OPEN, key=lambda n: (g[n] + problem.heuristic(n), str(n)))
        if problem.is_goal(node):
            path = [node]
            while path[0] in parent:
                path.insert(0, parent[path[0]])
            return path
        OPEN.remove(node)
        for _, child, cost in problem.successors(node):
            if g[node] + cost < g.get(child, math.inf):
                g[child], parent[child] = g[node] + cost, node
                OPEN.add(child)


def uniform_cost_over_paths(problem):
    def cost(path):
        return sum(next(c for _, s, c in problem.successors(a) if s == path[i + 1]) for i, a in enumerate(path[:-1]))

    paths = [(0, (problem.start,))]
    while paths:
        paths.sort(key=lambda entry: entry[0])
        _, path = paths.pop(0)
        if problem.is_goal(path[-1]):
            return path
        paths += [(cost((*path, s)), (*path, s)) for _, s, _ in problem.successors(path[-1]) if s not in path]


def by_list(take, *, early=False, remember=True, start_tested=True):
    def search(problem):
        if early and start_tested and problem.is_goal(problem.start):
            return [problem.start]
        paths, seen = deque([[problem.start]]), {problem.start}
        while paths:
            path = take(paths)
            if not early and problem.is_goal(path[-1]):
                return path
            for _, state, _ in problem.successors(path[-1]):
                if early and problem.is_goal(state):
                    return [*path, state]
                if state not in seen or not remember:
                    seen.add(state)
                    paths.append([*path, state])

    return search


def with_pointers(*, falsy=False, backward=False):
    def search(problem):
        parent, level = {problem.start: None}, [problem.start]
        while level:
            following = []
            for node in sorted(level, key=str):
                if problem.is_goal(node):
                    path = [node]
                    while parent[path[-1]] if falsy else parent[path[-1]] is not None:
                        path.append(parent[path[-1]])
                    return path if backward else path[::-1]
                for _, child, _ in problem.successors(node):
                    if child not in parent:
                        parent[child] = node
                        following.append(child)
            level = following

    return search


def bounded(*, visited=False, slack=0):
    def search(problem, bound=math.inf):
        seen = set()

        def visit(path):
            seen.add(path[-1])
            if problem.is_goal(path[-1]):
                return path
            for _, state, _ in problem.successors(path[-1]) if len(path) <= bound + slack else ():
                if state not in (seen if visited else path) and (found := visit([*path, state])):
                    return found

        return visit([problem.start])

    return search


def deepening(problem):
    return next(filter(None, (bounded()(problem, bound) for bound in range(12))), None)


def ida_star(problem):
    def visit(path, g, bound):
        if (f := g + problem.heuristic(path[-1])) > bound:
            return f, None
        if problem.is_goal(path[-1]):
            return f, path
        least = math.inf
        for _, state, cost in problem.successors(path[-1]):
            if state not in path:
                f, found = visit([*path, state], g + cost, bound)
                if found:
                    return f, found
                least = min(least, f)
        return least, None

    bound, path = 0, None
    while bound < math.inf and not path:
        bound, path = visit([problem.start], 0, bound)
    return path


def climbing(key):
    def search(problem, path=None):
        path = path or [problem.start]
        if problem.is_goal(path[-1]):
            return path
        for _, state, _ in sorted(problem.successors(path[-1]), key=lambda triple: key(problem, *triple[1:])):
            if state not in path and (found := search(problem, [*path, state])):
                return found

    return search


def heap_of_states(problem):
    heap, done = [(0, problem.start, [problem.start])], set()
    while heap:
        g, state, path = heapq.heappop(heap)
        if problem.is_goal(state):
            return path
        if state not in done:
            done.add(state)
            for _, child, cost in problem.successors(state):
                heapq.heappush(heap, (g + cost, child, [*path, child]))


def waits_on_an_empty_queue(problem):
    paths = queue.Queue()
    paths.put([problem.start])
    while paths:
        path = paths.get()
        if problem.is_goal(path[-1]):
            return path
        for _, state, _ in problem.successors(path[-1]):
            if state not in path:
                paths.put([*path, state])


def swallows_everything(problem):
    while True:
        try:
            problem.is_goal(problem.start)
        except BaseException:
            continue


def negamax(*, floor=-math.inf, carry=True, strict=False, step=1, cuts=True):
    def search(game):
        def value(state, sign, alpha, beta):
            moves = list(game.moves(state))[::step]
            best = floor if moves else sign * game.evaluate(state)
            for _, child in moves:
                best = max(best, -value(child, -sign, -beta, -alpha))
                alpha = max(alpha, best) if carry or state != game.start else alpha
                if cuts and (alpha > beta if strict else alpha >= beta):
                    break
            return best

        return value(game.start, 1, -math.inf, math.inf)

    return search


def tree_cost(combine=sum, *, dead_end=math.inf, children=list):
    def search(problem):
        def g(node):
            if problem.is_terminal(node):
                return 0
            groups = problem.reductions(node)
            return min((combine(c + g(child) for child, c in children(group)) for group in groups), default=dead_end)

        return g(problem.start)

    return search
