import io
import json
import tomllib
import zipfile

from playwright.sync_api import expect

import tracer
from tests.web.browsing import choose_file, downloaded, framed, settled

# Average linkage on 0, 4, 11 and 30. The last distance is (2·28 + 19)/3 = 25, and 23.5 is the plain mean.
WORK = "merge A B at 4\nd(AB, C) = 9\nd(AB, D) = 28\nmerge AB C at 9\nd(ABC, D) = 23.5\nmerge ABC D at 23.5"


def test_work_is_pasted_or_uploaded_and_marked(open_app):
    page = settled(
        open_app("explore#algorithm=hierarchical&method=average&table=item,x%0AA,0%0AB,4%0AC,11%0AD,30&end=1")
    )
    page.get_by_role("link", name="Check").click()
    report = settled(page).locator("#result")
    page.fill("#work", "merge A B at four")
    page.get_by_role("button", name="Check my work").click()
    expect(page.locator("#work-error")).to_contain_text("line 1")
    expect(page.locator("#work")).to_have_value("merge A B at four")

    choose_file(page, "work-file", "work.txt", WORK.encode("utf-16"))
    expect(report).to_contain_text("first goes wrong on line 5")
    expect(report).to_contain_text("The plain mean")
    expect(report.locator("td.follow-through")).to_have_count(1)
    page.reload()
    expect(report).to_contain_text("The plain mean")
    page.get_by_text("Download the report").click()
    assert json.loads(downloaded(page, "JSON")[1])["first_error"]["expected"] == "25"
    page.check("#hint")
    expect(report).not_to_contain_text("The plain mean")

    page.fill("#work", WORK.replace("23.5", "25"))
    expect(report).to_be_empty()
    page.get_by_role("button", name="Check my work").click()
    expect(report).to_contain_text("Everything that you wrote is right")


def test_a_class_gets_its_files_as_a_zip(open_app):
    page = settled(open_app("teach"))
    page.select_option("#method", "complete")
    page.fill("#items", "99")
    expect(page.locator("#items-error")).to_contain_text("“Items in each problem” takes a whole number")
    page.fill("#items", "5")
    page.fill("#roster", "Zofia Żak\n王芳")
    expect(framed(page).locator("body")).to_contain_text("Zofia Żak")
    page.reload()
    expect(framed(page).locator("body")).to_contain_text("Zofia Żak")
    assert "Zofia" not in page.url

    name, content = downloaded(page, "Download the class’s files")
    files = zipfile.ZipFile(io.BytesIO(content))
    problems = [tomllib.loads(files.read(path).decode()) for path in files.namelist() if path.endswith(".toml")]
    assert name == "exercises.zip"
    assert {"moodle.xml", "key.html", "students/worksheets.html"} <= set(files.namelist())
    assert sorted((each["title"], each["method"]) for each in problems) == [
        ("Zofia Żak", "complete"),
        ("王芳", "complete"),
    ]


def test_a_teacher_gives_the_start_and_gets_the_commands_own_problems(open_app):
    page = settled(open_app("teach"))
    page.select_option("#algorithm", "kmeans")
    page.select_option("#update", "lloyd")
    page.fill("#start", "A|B")
    page.fill("#count", "2")
    expect(framed(page).locator("body")).to_contain_text("{A}, {B}")
    files = zipfile.ZipFile(io.BytesIO(downloaded(page, "Download the class’s files")[1]))
    commands = tracer.generate("kmeans", update="lloyd", start="A|B", count=2, lang="en").files()
    for path in ("problems/variant-01.toml", "problems/variant-02.toml"):
        assert tomllib.loads(files.read(path).decode()) == tomllib.loads(commands[path].decode())
