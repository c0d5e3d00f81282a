"""A quiz question: a statement, tables with gaps to fill in, and the worked solution."""

from dataclasses import dataclass
from fractions import Fraction

from tracer.core.numbers import Number
from tracer.document.inline import Inline
from tracer.document.nodes import Document


@dataclass(frozen=True, slots=True)
class NumberGap:
    value: Number | int
    tolerance: Fraction


@dataclass(frozen=True, slots=True)
class ChoiceGap:
    """`right` are the positions of the choices that earn the mark."""

    choices: tuple[Inline, ...]
    right: frozenset[int]


@dataclass(frozen=True, slots=True)
class Form:
    instruction: Inline
    header: tuple[Inline, ...]
    rows: tuple[tuple[Inline | NumberGap | ChoiceGap, ...], ...]


@dataclass(frozen=True, slots=True)
class Question:
    name: str
    statement: Document
    forms: tuple[Form, ...]
    feedback: Document
