"""The course in real JupyterLab, as a student meets it."""

import re

import pytest
from playwright.sync_api import expect

import aisearch as ai
from aisearch import textbook

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def server(browser, jupyter_lab, tmp_path_factory):
    with jupyter_lab(tmp_path_factory.mktemp("course")) as server:
        yield server


def open_chapter(page, server, name):
    page.goto(f"{server.url}lab/workspaces/{name[:2]}/tree/{name}.ipynb?token={server.token}")
    expect(page.locator("#jp-main-statusbar")).to_contain_text("(ipykernel) | Idle")


def menu(page, *names):
    for name in names:
        page.locator(".lm-MenuBar-itemLabel, .lm-Menu-itemLabel").get_by_text(name, exact=True).last.click()


def run_all(page, steppers):
    menu(page, "Run", "Run All Cells")
    expect(page.locator(".ai-counter")).to_have_count(steppers)
    expect(page.locator(".jp-CodeCell .jp-InputPrompt").last).to_have_text(re.compile(r"\[\d+\]"))
    expect(page.locator(".jp-InputPrompt", has_text="*")).to_have_count(0)
    page.wait_for_timeout(1000)  # JupyterLab scrolls to the last cell


def scroll_to(page, locator):
    """JupyterLab shows only the cells that are near the view."""
    page.locator(".jp-WindowedPanel-outer").evaluate("panel => panel.scrollTo(0, 0)")
    for _ in range(200):
        page.wait_for_timeout(100)
        if locator.count() and locator.first.is_visible():
            locator.first.evaluate("node => node.scrollIntoView({block: 'center'})")
            page.wait_for_timeout(500)
            return locator.first
        page.locator(".jp-WindowedPanel-outer").evaluate("panel => panel.scrollBy(0, 400)")
    raise AssertionError(f"{locator} is not in the notebook")


def test_the_first_chapter_opens_with_its_pictures(page, server):
    page.goto(f"{server.url}?token={server.token}")
    expect(page.locator(".jp-RenderedMarkdown h1")).to_contain_text("Search in five minutes")
    picture = page.locator(".jp-OutputArea img").first
    expect(picture).to_be_visible()
    assert picture.evaluate("image => image.naturalWidth") > 100


def test_dragging_the_slider_through_figure_11(page, server):
    trace = ai.record(ai.depth_first, textbook.eight_puzzle(), bound=5)
    open_chapter(page, server, "03-blind-search")
    run_all(page, steppers=4)
    stepper = scroll_to(page, page.locator(".aisearch", has_text="expansion 0 of 18"))
    stepper.evaluate("node => node.id = 'figure-11'")
    stepper = page.locator("#figure-11")
    assert stepper.bounding_box()["height"] < 560
    stepper.locator("input[type=range]").hover()  # waits until it has stopped moving
    box = stepper.locator("input[type=range]").bounding_box()
    page.mouse.move(box["x"] + 8, y := box["y"] + box["height"] / 2)
    page.mouse.down()
    for step in range(1, 19):
        page.mouse.move(box["x"] + 8 + (box["width"] - 16) * step / 18, y)
        expect(stepper.locator(".ai-narration")).to_have_text(trace.narration(step))
    page.mouse.up()
    expect(stepper.locator(".ai-stage g.node:has(> polygon):not(.ai-unseen)")).to_have_count(35)
    expect(stepper.locator(".edge.ai-bold")).to_have_count(5)
    page.keyboard.press("ArrowLeft")
    expect(stepper.locator(".ai-counter")).to_have_text("expansion 17 of 18")

    scroll_to(page, page.locator(".widget-slider .noUi-handle")).press("ArrowRight")
    expect(page.locator(".widget-vbox .ai-counter")).to_have_text("expansion 30 of 30")
    scroll_to(page, page.get_by_text("Not answered yet."))
    expect(page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)


def test_the_playground(page, server):
    open_chapter(page, server, "11-your-own-problem")
    run_all(page, steppers=2)
    typed = scroll_to(page, page.locator(".aisearch-typed textarea"))
    for text, answer in {
        "A 北京 1\n北京 E 1O": "Line 2: the cost '1O'",
        "A 北京 1\n北京 E 10": "A → 北京 → E, cost 11",
    }.items():
        typed.fill(text)
        page.get_by_role("button", name="Search", exact=True).click()
        expect(page.locator(".widget-html [role=status]").last).to_contain_text(answer)
        expect(typed).to_have_value(text)
    expect(page.locator(".widget-vbox .ai-narration")).to_contain_text("costs 11")
    menu(page, "Settings", "Theme", "JupyterLab Dark")
    expect(page.locator(".aisearch").first).to_have_css("background-color", "rgb(22, 24, 28)")
