"""Compiling a Document, and reading the result back."""

import re
import subprocess

from tracer.core.look import Look
from tracer.rendering.latex.build import compile_latex
from tracer.rendering.output import render


def typeset(document, engine=None, stem="figures", **look):
    """The text of the PDF, and TeX's complaints. A fragment goes into the narrow page of a plain article."""
    output = render(document, "latex", Look(**look), stem=stem)
    source, beside = output.content.decode(), dict(output.beside)
    if look.get("layout") == "fragment":
        beside["part.tex"] = output.content
        engine = engine or ("xelatex" if "xelatex" in source.splitlines()[0] else "pdflatex")
        preamble = "\n".join(re.findall(r"^%   (.*)", source, re.MULTILINE))
        source = f"\\documentclass{{article}}\n{preamble}\n\\begin{{document}}\\input{{part}}\\end{{document}}"
    pdf, log = compile_latex(source, beside, engine)
    return text_of(pdf), re.findall(r"(?:Overfull|Missing character).*\n.*", log)


def text_of(pdf):
    return subprocess.run(["pdftotext", "-raw", "-", "-"], input=pdf, capture_output=True, check=True).stdout.decode()
