import pytest

from tests.rendering.specimens import document_of
from tests.rendering.typesetting import text_of
from tracer.core.errors import InputError
from tracer.core.look import Look
from tracer.document.nodes import Paragraph
from tracer.rendering.latex import build as latex_build
from tracer.rendering.latex.build import compile_latex
from tracer.rendering.output import render


def article(body, preamble=""):
    return rf"\documentclass{{article}}{preamble}\begin{{document}}{body}\end{{document}}"


def test_without_tex_it_points_to_html(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(InputError, match=r"Install TeX Live.*\.html"):
        render(document_of(), "pdf", Look())


def test_a_fragment_becomes_a_whole_pdf_whatever_the_folder_holds(tex, monkeypatch, tmp_path):
    (tmp_path / "latexmkrc").write_text("die;")
    monkeypatch.chdir(tmp_path)
    assert "Hello" in text_of(render(document_of(Paragraph("Hello")), "pdf", Look(layout="fragment")).content)
    assert [path.name for path in tmp_path.iterdir()] == ["latexmkrc"]


def test_shell_escape_is_off(tex):
    assert "state 0" in text_of(compile_latex(article(r"state \the\pdfshellescape"), {})[0])


def test_tex_reads_nothing_outside_its_folder(tex, tmp_path):
    (tmp_path / "private.tex").write_text("private")
    with pytest.raises(InputError):
        compile_latex(article(rf"\input{{{tmp_path.as_posix()}/private.tex}}"), {})


def test_a_character_in_no_font_is_named(tex):
    with pytest.raises(InputError, match=r"😀.*\.html"):
        render(document_of(Paragraph("😀")), "pdf", Look())


@pytest.mark.parametrize(
    ("text", "font", "advice"),
    [
        ("北京", "FandolSong", "texlive-lang-chinese"),
        ("龘", "Noto Serif", "fonts-noto-cjk"),
        ("Да", "DejaVu", "fonts-dejavu"),
    ],
)
def test_a_missing_font_is_named(tex, text, font, advice):
    source = render(document_of(Paragraph(text)), "latex", Look()).content.decode()
    with pytest.raises(InputError, match=advice):
        compile_latex(source.replace(f"TF{{{font}", "TF{Absent"), {})


def test_a_missing_package_is_named(tex):
    with pytest.raises(InputError, match=r"TeX needs absent\.sty"):
        compile_latex(article("x", r"\usepackage{absent}"), {})


def test_tex_is_stopped_if_it_runs_on(tex, monkeypatch):
    monkeypatch.setattr(latex_build, "TIMEOUT_SECONDS", 1)
    with pytest.raises(InputError, match="did not finish"):
        compile_latex(article(r"\def\again{\again}\again"), {})
