import re
from dataclasses import replace
from html.parser import HTMLParser
from pathlib import Path

import pytest

from tests.rendering.drawing_samples import AWKWARD_LABELS, tree
from tests.rendering.html_samples import handout, report, walkthrough
from tracer.core.look import Look
from tracer.document.nodes import Document, Figure, Section
from tracer.rendering.html import parts as html_parts
from tracer.rendering.html.page import render_fragment, render_html


class Parsed(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.elements, self.texts = [], []
        self.feed(markup)

    def handle_starttag(self, tag, attrs):
        self.elements.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.texts.append(data)

    def values(self, attribute):
        return [attributes[attribute] for _, attributes in self.elements if attribute in attributes]

    def count(self, tag):
        return sum(name == tag for name, _ in self.elements)


def page(document, **look):
    return render_html(document, Look(**look), {})


def test_a_page_needs_nothing_from_outside_and_has_no_inline_handlers_or_styles():
    parsed = Parsed(page(walkthrough()))
    assert all(target.startswith(("#", "data:")) for target in parsed.values("href") + parsed.values("src"))
    assert not [name for _, attributes in parsed.elements for name in attributes if re.match("on|style", name)]
    assert parsed.count("math") > 5


def test_every_reference_has_one_target():
    for markup in (page(walkthrough()), render_fragment(walkthrough(), Look())):
        parsed = Parsed(markup)
        ids = parsed.values("id")
        assert len(ids) == len(set(ids))
        assert {target[1:] for target in parsed.values("href") if target.startswith("#")} <= set(ids)


def test_a_page_is_the_same_each_time():
    assert page(walkthrough()) == page(walkthrough())


def test_users_text_stays_text():
    parsed = Parsed(page(walkthrough(AWKWARD_LABELS, title="</title><script>x</script>")))
    assert parsed.count("script") == parsed.count("title") == 1
    assert parsed.count("b") == Parsed(page(walkthrough())).count("b")
    assert all(parsed.texts.count(label) >= 2 for label in AWKWARD_LABELS)  # In the list and in the figures.


def test_a_drawing_is_painted_once_and_its_steps_share_its_parts(monkeypatch):
    painted = []
    paint = html_parts.svg_figure
    monkeypatch.setattr(html_parts, "svg_figure", lambda *given: painted.append(given) or paint(*given))
    drawing = tree(labels=["unique", *"BCDE"])
    steps = tuple(Section("Step", (Figure(drawing, "Tree", step),), "step", step) for step in range(1, 5))
    assert Parsed(page(Document("Title", steps))).texts.count("unique") == 1
    assert len(painted) == 1


def test_only_a_walkthrough_is_stepped_and_a_handout_has_no_script():
    assert "next" in Parsed(page(walkthrough())).values("data-action")
    assert "next" not in Parsed(page(replace(walkthrough(), kind="report"))).values("data-action")
    for document in (handout(), replace(walkthrough(), kind="handout")):
        parsed = Parsed(page(document))
        assert parsed.count("script") == parsed.count("button") == parsed.count("input") == 0
        assert not parsed.values("data-key")


def test_fragments_have_no_script_and_share_no_id():
    first, second = (Parsed(render_fragment(walkthrough(), Look())) for _ in range(2))
    assert first.count("script") == first.count("button") == first.count("html") == 0
    assert first.count("svg") == 7
    assert not set(first.values("id")) & set(second.values("id"))
    assert Parsed(render_fragment(walkthrough(), Look(), styles=False)).count("style") == 0


def test_a_bare_fragment_says_its_marks_in_words():
    markup = render_fragment(walkthrough(), Look(), bare=True)
    parsed = Parsed(markup)
    assert parsed.count("style") == parsed.count("svg") == len(parsed.values("id")) == 0
    assert re.search(r"<strong>16</strong> <small>\(.+?\)</small>", markup)
    assert markup == render_fragment(walkthrough(), Look(), bare=True)


def test_every_marked_cell_has_a_text_alternative():
    markup = page(walkthrough()) + page(report()) + page(handout())
    roles = "minimum|tied|source|new|moved|muted|blank|right|coarse|follow-through|wrong"
    cells = re.findall(rf'<td class="({roles})\b.*?>(.*?)</td>', markup)
    assert {role for role, _ in cells} == set(roles.split("|"))
    assert all('class="spoken"' in content for _, content in cells)


def test_polish_has_its_language_and_decimal_comma():
    markup = page(walkthrough(), lang="pl")
    assert Parsed(markup).values("lang") == ["pl"]
    assert "<mn>6,0369</mn>" in markup


@pytest.mark.parametrize(
    ("name", "source", "expected"),
    [
        ("page.html", '{% extends "builtin/html/page.html" %}{% block footer %}<p>Ours</p>{% endblock %}', "<p>Ours"),
        ("macros.html", "{% macro table(node) %}<hr>{{ builtin.table(node) }}{% endmacro %}", "<hr><figure"),
        ("page.css", '{% include "builtin/html/page.css" %}h1 { color: teal }', "h1 { color: teal }</style>"),
    ],
)
def test_a_teacher_overrides_a_block_a_macro_or_a_stylesheet(tmp_path, name, source, expected):
    (tmp_path / "html").mkdir()
    (tmp_path / "html" / name).write_text(source)
    markup = page(walkthrough(), templates=str(tmp_path))
    assert expected in markup
    assert Parsed(markup).count("svg") == 7


def test_the_template_in_the_docs_works(tmp_path):
    docs = (Path(__file__).parents[2] / "docs" / "html.md").read_text("utf-8")
    (tmp_path / "html").mkdir()
    (tmp_path / "html" / "page.html").write_text(re.search(r"```jinja\n(.*?)```", docs, re.DOTALL)[1])
    assert Parsed(page(walkthrough(), templates=str(tmp_path))).count("footer") == 1
