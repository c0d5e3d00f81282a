"""Real walkthroughs compile with no overfull box and no missing character."""

import random
from collections import defaultdict

import pytest

import tracer
from tests.rendering.typesetting import typeset
from tracer.core.look import Look
from tracer.document.nodes import Document
from tracer.narration.walkthrough import walkthrough

LAYOUTS = ["article", "slides", "fragment"]
CITIES = {
    "en": [f"Newcastle upon Tyne {n}" for n in range(15)],
    "pl": [f"Świętochłowice_{n}" for n in range(15)],
    "zh": [f"内蒙古自治区{n}" for n in range(15)],
}
CONVENTIONS = {"en": "none", "pl": "polish", "zh": "chinese"}


def narrated(trace, **look):
    return walkthrough(trace.run, trace.problem.notation, Look(**look))


def fifteen_items(lang):
    chance = random.Random(15)
    points = [[round(chance.uniform(-500, 500), 2) for _ in range(2)] for _ in range(15)]
    options = {"labels": CITIES[lang], "convention": CONVENTIONS[lang]}
    return [
        tracer.hierarchical(points, method="ward", clusters=3, **options),
        tracer.kmeans(points, k=4, **options),
        tracer.fisher(points, k=4, **options),
    ]


def in_few_documents(documents):
    """TeX is slow to start, so walkthroughs that show numbers alike share a run, and drawings of one name a file."""
    blocks = defaultdict(list)
    for document in documents:
        blocks[document.numbers] += document.blocks
    return [Document("Examples", tuple(shared), numbers=style) for style, shared in blocks.items()]


@pytest.mark.parametrize("lang", CITIES)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_worked_example(tex, lang, layout):
    documents = (narrated(tracer.run(example.name), explain=True) for example in tracer.examples())
    for document in in_few_documents(documents):
        text, complaints = typeset(document, lang=lang, layout=layout)
        assert complaints == []
        assert len(text) > 1000


@pytest.mark.parametrize("lang", CITIES)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_fifteen_items_with_long_labels(tex, lang, layout):
    # A slide and its figure take long, and the first steps have the largest tables.
    steps = frozenset([1, 2, 4]) if layout == "slides" else None
    for document in in_few_documents(narrated(trace, detail="full", steps=steps) for trace in fifteen_items(lang)):
        text, complaints = typeset(document, lang=lang, layout=layout)
        assert complaints == []
        assert all("".join(label.split()) in "".join(text.split()) for label in CITIES[lang])


@pytest.mark.parametrize("lang", ["en", "pl"])
@pytest.mark.parametrize("engine", ["pdflatex", "xelatex"])
def test_english_and_polish_suit_both_engines(tex, lang, engine):
    text, complaints = typeset(narrated(tracer.run("ward-five-points")), engine, lang=lang)
    assert complaints == []
    assert {"en": "1224.4", "pl": "1224,4"}[lang] in text
