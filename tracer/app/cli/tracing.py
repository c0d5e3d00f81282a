"""The commands that solve a problem."""

from typing import Any

import click

import tracer
from tracer.app.cli.parameters import given, options_of, output_options, publish
from tracer.app.cli.terminal import progress, show, tell
from tracer.core.look import look_for
from tracer.core.messages import msg
from tracer.core.options import read_options
from tracer.rendering.language import language


def _solve(
    solver: Any, source: str, output: str | None, format: str | None, figure: str | None, **options: Any
) -> None:
    publish(lambda: solver(source, **given(options)), output, format, figure)


@click.command()
@click.argument("data")
@output_options
@options_of("hierarchical")
def hierarchical(data: str, **options: Any) -> None:
    """Hierarchical clustering, merge by merge.

    DATA is a table of points or distances, or - for standard input.

    \b
    Examples:
      tracer hierarchical data.csv --clusters 3 -o ward.html
      tracer hierarchical distances.xlsx --method average --explain
      tracer hierarchical data.csv --convention polish --lang pl -o ward.pdf
    """
    _solve(tracer.hierarchical, data, **options)


@click.command()
@click.argument("data")
@output_options
@options_of("kmeans")
def kmeans(data: str, **options: Any) -> None:
    """k-means, move by move.

    DATA is a table of points, or - for standard input.

    \b
    Examples:
      tracer kmeans data.csv --start "A,B|C,D" -o kmeans.html
      tracer kmeans data.csv --centers "2,2|-1,-2" --update lloyd
      tracer kmeans data.csv -k 3 --start-from ward
    """
    _solve(tracer.kmeans, data, **options)


@click.command()
@click.argument("data")
@output_options
@options_of("fisher")
def fisher(data: str, **options: Any) -> None:
    """Fisher's optimal partition of ordered samples.

    DATA is a table with the samples in their order, or - for standard input.

    \b
    Examples:
      tracer fisher series.csv -k 3 -o fisher.html
      tracer fisher series.csv --convention chinese --lang zh
    """
    _solve(tracer.fisher, data, **options)


@click.command()
@click.argument("problem")
@output_options
@click.option("--worksheet", is_flag=True, help="Write an empty worksheet, not the solution.")
@click.option("--given", "worked", type=int, metavar="N", help="On a worksheet, work the first N steps as an example.")
@options_of()
def run(problem: str, worksheet: bool, worked: int | None, **options: Any) -> None:
    """Solve a problem file or a worked example.

    PROBLEM is a .toml file, or a name from `tracer examples`. Options given here override its own.

    \b
    Examples:
      tracer run abcd-kmeans -o abcd.html
      tracer run problem.toml --layout slides -o slides.pdf
      tracer run problem.toml --worksheet --given 1 -o worksheet.html
    """
    if worksheet or worked is not None:
        _solve(tracer.worksheet, problem, given=worked, **options)
    else:
        _solve(tracer.run, problem, **options)


@click.command()
@click.option("-o", "--output", metavar="FOLDER", help="Write them all there, as a linked gallery of web pages.")
@click.option("--force", is_flag=True, help="Write into a folder that already holds files.")
@options_of(None, "look", without=("title", "steps", "layout"))
def examples(output: str | None, force: bool, **options: Any) -> None:
    """List the worked examples, or make a gallery of them.

    \b
    Examples:
      tracer examples
      tracer examples -o gallery --lang pl
    """
    if output is None:
        listed = tracer.examples()
        width = max(len(example.name) for example in listed)
        title = language(look_for(read_options(None, given(options))).lang).gettext
        show("".join(f"{example.name:<{width}}  {title(example.title)}\n" for example in listed))
        return
    with progress() as report:
        index = tracer.gallery(output, force=force, progress=report, **given(options))
    tell(msg("Saved {path}.", path=str(index)), options["lang"] or "en")


@click.command()
@click.argument("data")
@output_options
@click.option("--methods", metavar="NAMES", help='The linkage methods. Default: "single,complete,average,ward".')
@options_of(None, without=("method", "update", "cut", "diameter", "sort", "steps", "detail", "explain"))
def compare(data: str, **options: Any) -> None:
    """Set methods side by side, and help to choose K.

    DATA is a table of points or distances, a problem file, or - for standard input.

    \b
    Examples:
      tracer compare data.csv -k 3 -o comparison.html
      tracer compare data.csv --methods ward,centroid,median
      tracer compare data.csv --start "A,B|C,D"
    """
    _solve(tracer.compare, data, **options)
