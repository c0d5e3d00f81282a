import re
from pathlib import Path

import numpy as np
import pytest

import tracer
from tests.rendering.specimens import document_of, every_block
from tests.rendering.typesetting import typeset
from tracer.core.errors import InputError
from tracer.core.look import Look
from tracer.rendering.output import render

MANUAL = Path(__file__).parents[2] / "docs" / "templates.md"


@pytest.fixture
def folder(tmp_path):
    def write(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text, "utf-8")
        return str(tmp_path)

    return write


def rendered(templates, format="text", **context):
    document = document_of(*every_block(), title="5% <b>")
    return render(document, format, Look(templates=templates), stem=None, context=context).content.decode()


def test_the_example_in_the_manual(tex, folder):
    files = dict(re.findall(r"`my-templates/(\S+)`[^`]*```\w*\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL))
    assert sorted(files) == ["latex/macros.tex", "latex/page.tex"]
    text, complaints = typeset(document_of(*every_block(), title="5% <b>"), templates=folder(files))
    assert text.startswith("Statistics II") and "5% <b>" in text
    assert "Remember: A result." in text and "A warning." in text
    assert complaints == []


@pytest.mark.parametrize(
    ("format", "name", "source", "expected"),
    [
        ("text", "text/page.txt", "{{ document.title }} {{ _('Step {n}', n=2) }}", "5% <b> Step 2\n"),
        ("markdown", "markdown/page.md", "{{ document.title }}", "5% \\<b\\>\n"),
        ("latex", "latex/page.tex", "<< document.title >>", r"5\% \textless{}b\textgreater{}"),
        ("text", "text/page.txt", "{% for x in trace.tolist() %}{{ x }};{% endfor %}{{ 'a'.upper() }}", "0.5;2;A\n"),
    ],
)
def test_a_whole_page_escapes_by_default(folder, format, name, source, expected):
    assert rendered(folder({name: source}), format, trace=np.array([0.5, 2])) == expected


@pytest.mark.parametrize("format", ["text", "markdown", "latex", "html"])
def test_built_in_templates_run_unchanged_in_the_sandbox(folder, format):
    assert rendered(folder({"text/notes.txt": ""}), format) == rendered(None, format)


@pytest.mark.parametrize("fault", ["{% if %}", "{{ nothing }}", "{{ 1 / 0 }}", "{% include 'absent' %}", "{{ 1|no }}"])
@pytest.mark.parametrize("name", ["page.txt", "macros.txt"])
def test_a_fault_is_reported_with_its_file_and_line(folder, name, fault):
    with pytest.raises(InputError, match=rf"{name} fails at line 2"):
        rendered(folder({f"text/{name}": f"fine\n{fault}"}))


@pytest.mark.parametrize("source", ["{{ document.__class__.__mro__ }}", "{{ trace.tofile(path) }}"])
def test_a_template_can_only_read_and_print(folder, tmp_path, source):
    with pytest.raises(InputError, match="line 1"):
        rendered(folder({"text/page.txt": source}), trace=np.zeros(2), path=str(tmp_path / "written"))
    assert not (tmp_path / "written").exists()


@pytest.mark.parametrize("name", ["private.txt", "text/../private.txt"])
def test_a_template_includes_only_templates(folder, name):
    with pytest.raises(InputError, match="line 1"):
        rendered(folder({"private.txt": "private", "text/page.txt": f"{{% include '{name}' %}}"}))


def test_a_folder_without_templates_is_refused(folder):
    with pytest.raises(InputError, match="needs a subfolder"):
        rendered(folder({"page.txt": ""}))


def test_a_walkthrough_needs_no_temporary_folder(monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "missing"))
    assert "B moves to cluster 2" in tracer.run("abcd-kmeans").render()
