"""The widgets' Python side."""

import ipywidgets
import pytest

import aisearch as ai
from aisearch import textbook
from aisearch.widgets.playground import KINDS


def test_step_links_to_stock_controls_and_stays_in_range():
    stepper, slider = ai.Stepper(ai.record(ai.uniform_cost, textbook.five_cities())), ipywidgets.IntSlider()
    ipywidgets.dlink((slider, "value"), (stepper, "step"))
    slider.value = 2
    assert stepper.step == 2
    slider.value = 99
    assert stepper.step == 4


def test_explore_searches_again():
    box = ai.explore(lambda bound: ai.record(ai.depth_first, textbook.eight_puzzle(), bound), bound=(-1, 9))
    box.controls["bound"].value = 6
    assert box.stepper.step == 30
    box.controls["bound"].value = -1
    assert "bound must be" in box.message.value


@pytest.mark.parametrize("kind", KINDS)
def test_the_playground_runs_every_method_on_its_example(kind):
    box = ai.playground(kind)
    for _, algorithm in box.algorithm.options:
        box.algorithm.value = algorithm
        assert (box.stepper.traces[0].result.method, box.result.layout.display) == (algorithm.__name__, None)


def test_the_playground_explains_a_mistake_and_keeps_what_was_typed():
    box = ai.playground()
    box.fields["text"].value = typed = "A B 6\nB E <b>"
    box.button.click()
    assert "Line 2: the cost &#x27;&lt;b&gt;&#x27;" in box.message.value
    box.kind.value = "game"
    box.kind.value = "graph"
    assert box.fields["text"].value == typed


@pytest.mark.parametrize(("depth", "outcome"), [(2, "You win"), (4, "A draw")])
def test_the_trap_of_chapter_9(depth, outcome):
    match = ai.play_tic_tac_toe(depth)
    match.move(0)
    match.move(8)
    while match.legal():
        match.move(ai.alpha_beta(ai.TicTacToe(match.board)).move)
    assert match.status.value.startswith(outcome)
