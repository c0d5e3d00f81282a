"""A run as a Document."""

from dataclasses import replace

from tracer.core.look import Look
from tracer.core.notation import Notation
from tracer.document.nodes import Document
from tracer.engine.fisher.records import FisherRun
from tracer.engine.hierarchical.records import HierarchicalRun
from tracer.engine.run import Run
from tracer.narration.fisher.walkthrough import FisherNarrator
from tracer.narration.hierarchical.walkthrough import HierarchicalNarrator
from tracer.narration.kmeans.walkthrough import KMeansNarrator
from tracer.narration.scope import number_style, scope_for
from tracer.narration.titles import method_title


def narrator(run: Run, notation: Notation, look: Look) -> HierarchicalNarrator | KMeansNarrator | FisherNarrator:
    scope = scope_for(len(run.data), look)
    if isinstance(run, HierarchicalRun):
        return HierarchicalNarrator(run, notation, scope)
    if isinstance(run, FisherRun):
        return FisherNarrator(run, notation, scope)
    return KMeansNarrator(run, notation, scope)


def walkthrough(run: Run, notation: Notation, look: Look) -> Document:
    title, blocks = method_title(run.method), tuple(narrator(run, notation, look).blocks())
    return Document(look.title or title, blocks, title if look.title else "", number_style(run.data, run.method, look))


def single_step(run: Run, number: int, notation: Notation, look: Look) -> Document:
    step = narrator(run, notation, replace(look, steps=frozenset([number]))).step(number)
    return Document(method_title(run.method), (step,), numbers=number_style(run.data, run.method, look), kind="report")
