"""The form for a class's exercises."""

from dataclasses import replace

from tracer.app.web import fields
from tracer.app.web.fields import AUTOMATIC, FISHER, KMEANS, TREE, Field, group, select
from tracer.core.linkage_names import LINKAGE_NAMES
from tracer.core.messages import msg
from tracer.core.options import OPTIONS
from tracer.exercises.settings import SETTINGS
from tracer.narration.titles import UPDATE_NAMES

_OPTIONS = {**OPTIONS, **SETTINGS}
_RIVALS = ((LINKAGE_NAMES, TREE), (UPDATE_NAMES, KMEANS), (fields.DIAMETER.choices, FISHER))

GROUPS = (
    group(
        msg("Method"),
        fields.ALGORITHM,
        fields.METHOD,
        fields.BETA,
        fields.UPDATE,
        fields.DIAMETER,
        Field("items", msg("Items in each problem"), "number", initial="6"),
        fields.K,
        fields.START,
        fields.SCALE,
        fields.CONVENTION,
        options=_OPTIONS,
        open=True,
    ),
    group(
        msg("The students"),
        Field("count", msg("Number of variants"), "number", initial="30"),
        Field(
            "roster",
            msg("Students’ names"),
            "lines",
            hint=msg("One a line. With names, there is one variant for each student."),
        ),
        Field("seed", msg("Seed"), hint=msg("The same seed gives the same files."), initial="1"),
        options=_OPTIONS,
        open=True,
    ),
    group(
        msg("What the problems are like"),
        select("input", msg("The students are given"), AUTOMATIC, fields.INPUTS),
        Field("variables", msg("Number of variables"), "number"),
        Field("largest", msg("Largest number in the data"), "number"),
        fields.METRIC,
        fields.POWER,
        select(
            "tidy",
            msg("Computed values"),
            AUTOMATIC,
            {
                "whole": msg("Whole numbers"),
                "decimals": msg("Short decimals"),
                "fractions": msg("Simple fractions"),
                "any": msg("Any numbers"),
            },
        ),
        Field("clusters", msg("Cut into this many groups"), "number"),
        Field("tie", msg("Include a tie"), "flag"),
        Field("inversion", msg("Include an inversion"), "flag", when={"method": ("centroid", "median")}),
        Field("moves", msg("Number of moves"), "number"),
        Field("passes", msg("Number of passes"), "number"),
        Field("best_k", msg("Clearly best number of classes"), "number"),
        replace(
            select(
                "disagree",
                msg("Second method that disagrees"),
                msg("None"),
                {name: label for names, _ in _RIVALS for name, label in names.items()},
            ),
            choices_when={name: when for names, when in _RIVALS for name in names},
        ),
        Field("tries", msg("Tries for each variant"), "number"),
        options=_OPTIONS,
    ),
    group(
        msg("The handouts"),
        fields.TITLE,
        fields.NUMBERS,
        fields.DIGITS,
        Field("given", msg("Steps worked as an example"), "number"),
        Field("latex", msg("Add LaTeX files"), "flag"),
        options=_OPTIONS,
    ),
)
FIELDS = {each.name: each for section in GROUPS for each in section.fields}
