import tracer
from tracer.reading.source import Source

TABULAR = r"""\begin{tabular}{lrr}
\toprule
 & $x$ & $y$ \\ \midrule
A & 1 & $-2$ \\
B & 3.5 & 4 \\
C & 5 & 7
\end{tabular}
"""


def test_a_pasted_latex_table_gives_its_cells():
    data = tracer.hierarchical(Source("table.tex", TABULAR)).problem.data
    assert (data.labels, data.variables) == (("A", "B", "C"), ("x", "y"))
    assert data.values.tolist() == [[1, -2], [3.5, 4], [5, 7]]
