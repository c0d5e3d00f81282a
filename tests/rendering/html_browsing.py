"""Opening rendered pages in Chromium."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tracer.core.look import Look
from tracer.rendering.html.page import render_html

WIDE, PHONE = {"width": 1280, "height": 900}, {"width": 360, "height": 740}


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a Document, or markup, from a file. An error in its script fails the test."""
    pages, errors = [], []

    def open_page(content, address="", viewport=WIDE, **settings):
        path = tmp_path / f"page-{len(pages)}.html"
        path.write_text(content if isinstance(content, str) else render_html(content, Look(), {}), "utf-8")
        page = browser.new_page(viewport=viewport, **settings)
        pages.append(page)
        page.on("pageerror", errors.append)
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.goto(path.as_uri() + address)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert not errors


def violations(page):
    found = Axe().run(page).response["violations"]
    return [(violation["id"], violation["nodes"][0]["html"][:200]) for violation in found]


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


def shown_steps(page):
    return [step.get_attribute("id") for step in page.locator(".step:visible").all()]
