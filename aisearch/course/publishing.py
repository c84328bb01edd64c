"""Imported by the kernel that builds the site: widgets then show as elements that work with no kernel."""

from IPython.core.getipython import get_ipython

from ..practice.quiz import Quiz
from ..trace import Trace
from ..widgets.explore import Explorer
from ..widgets.page import embedded
from ..widgets.stepper import Stepper


def stepper_html(stepper: Stepper) -> str:
    return embedded(stepper.data, stepper.still()._repr_html_(), stepper.step)


formatter = get_ipython().display_formatter.mimebundle_formatter  # type: ignore[union-attr]
formatter.for_type(Stepper, lambda stepper: {"text/html": stepper_html(stepper)})
formatter.for_type(Trace, lambda trace: {"text/html": stepper_html(Stepper(trace))})
formatter.for_type(Quiz, lambda quiz: {"text/html": embedded(quiz.offline_data(), quiz.still()._repr_html_())})
formatter.for_type(Explorer, lambda box: {"text/html": stepper_html(box.stepper) + box._remark_html()})
