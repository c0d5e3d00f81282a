"""A class practising at once, and a walkthrough from the running app beside the cold command.

It starts its own server on a free port of 127.0.0.1, talks to nothing else, and stops it at the end.
"""

import argparse
import http.client
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import tracer
from benchmarks.timing import command, duration, header, row, seconds
from tracer.api.practice import Practice
from tracer.app.web.problems import fields_of
from tracer.checking.key import value_text

KINDS = ("ward-five-points", "seven-subjects", "five-ordered-samples")
SHARE_OF_MISTAKES = 0.2
MOST_TURNS = 60
TARGET_SECONDS, TARGET_RATIO = 0.2, 1 / 3


@dataclass
class Student:
    """Each turn is a request, the kind of reply that is due, and the answers that the reply must hold."""

    name: str
    turns: list[tuple[dict[str, Any], str, dict[str, str]]]
    dice: random.Random
    times: list[float] = field(default_factory=list)
    errors: int = 0
    mixed_up: int = 0


@contextmanager
def server() -> Iterator[int]:
    words = [sys.executable, "-m", "tracer", "serve", "--host", "127.0.0.1", "--port", "0", "--no-browser"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield urlsplit(process.stdout.readline().split()[-1]).port
        finally:
            process.terminate()


def connect(port: int) -> closing[http.client.HTTPConnection]:
    return closing(http.client.HTTPConnection("127.0.0.1", port, timeout=10))


def post(connection: http.client.HTTPConnection, path: str, body: dict[str, Any]) -> bytes:
    connection.request("POST", f"/api/{path}", json.dumps(body).encode(), {"Content-Type": "application/json"})
    response = connection.getresponse()
    content = response.read()
    if response.status != 200:
        raise http.client.HTTPException(response.status)
    return content


def enrol(number: int, seed: int) -> Student:
    """A problem of their own, with their name as its title, worked out beforehand."""
    name, dice = f"Student {number:02}", random.Random(f"{seed} {number}")
    problem = tracer.another_like(KINDS[number % len(KINDS)], seed=seed + number).with_options(title=name)
    fields, practice, turns = fields_of(problem), Practice(problem), []
    while (question := practice.question) and len(turns) < MOST_TURNS:
        values = list(map(value_text, question.due))
        request = {"problem": fields, "answers": practice.answers, "action": "answer", "level": 2}
        choice = next(option for option in question.options or [""] if practice.answer(option, values).kind == "right")
        if values and dice.random() < SHARE_OF_MISTAKES:
            wrong = [value_text(2 * abs(question.due[0]) + 1), *values[1:]]
            turns.append((request | {"choice": choice, "values": wrong}, "wrong", practice.answers))
        practice = practice.answer(choice, values).then
        turns.append((request | {"choice": choice, "values": values}, "right", practice.answers))
    return Student(name, turns, dice)


def practise(student: Student, port: int, pause: float, stop: threading.Event) -> None:
    with connect(port) as connection:
        for request, kind, answers in student.turns:
            if stop.wait(student.dice.uniform(0, 2 * pause)):
                return
            started = time.perf_counter()
            try:
                reply = json.loads(post(connection, "practise", request))
            except (OSError, http.client.HTTPException):
                student.errors += 1
                connection.close()
                continue
            student.times.append(time.perf_counter() - started)
            own = student.name in reply["page"] and reply["page"].count("Student ") == 1
            student.mixed_up += not (own and (reply["kind"], reply["answers"]) == (kind, answers))


def class_at_work(port: int, chosen: argparse.Namespace, pause: float) -> bool:
    students, stop = [enrol(number, chosen.seed) for number in range(chosen.students)], threading.Event()
    timer = threading.Timer(chosen.seconds, stop.set)
    timer.start()
    try:
        with ThreadPoolExecutor(len(students)) as pool:
            list(pool.map(lambda student: practise(student, port, pause, stop), students))
    finally:
        timer.cancel()
    times = [taken for student in students for taken in student.times]
    errors, mixed_up = sum(s.errors for s in students), sum(s.mixed_up for s in students)
    slow = statistics.quantiles(times, n=20)[-1]
    met = not errors and not mixed_up and slow <= TARGET_SECONDS
    verdict = ("met" if met else "**missed**") if pause else "no target"
    cells = len(times), errors, mixed_up, duration(statistics.median(times)), duration(slow), verdict
    row(len(students), f"{pause:g} s", *cells)
    return met


def routes(port: int, seed: int) -> bool:
    """Each route beside the cold command for a ten-item walkthrough. Only that same walkthrough has a target."""
    dice = random.Random(seed)
    table = "item,x,y\n" + "".join(f"P{i},{dice.randrange(100)},{dice.randrange(100)}\n" for i in range(1, 11))
    problem = {"problem": {"table": table}}
    requests = {
        "Walkthrough, 10 items": ("walkthrough", problem),
        "Comparison": ("walkthrough", problem | {"view": "comparison"}),
        "Download as LaTeX": ("download", problem | {"format": "latex"}),
        "First question": ("practise", problem | {"rules": True}),
        "Another like this": ("another", problem),
        "Blank sheet": ("sheet", problem),
        "Check": ("check", problem | {"work": "merge P1 P2 at 5"}),
        "A class's preview": ("preview", {"exercises": {"count": "30"}}),
        "30 variants as a zip": ("exercises", {"exercises": {"count": "30"}}),
    }
    with tempfile.TemporaryDirectory() as folder, connect(port) as connection:
        Path(folder, "10.csv").write_text(table)
        cold = command(Path(folder), "hierarchical 10.csv -o out.html")
        other, *own = seconds(cold, *(partial(post, connection, *request) for request in requests.values()), repeats=5)
    met = own[0] / other <= TARGET_RATIO
    header("request", "time", f"beside the cold command's {duration(other)}", "target")
    for index, (name, taken) in enumerate(zip(requests, own, strict=True)):
        row(
            name, duration(taken), f"{taken / other:.2f}", "" if index else "≤ 1/3, " + ("met" if met else "**missed**")
        )
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=int(time.time()), help="of the problems (default: fresh ones)")
    parser.add_argument("--students", type=int, choices=range(2, 61), default=30, metavar="2..60")
    parser.add_argument("--seconds", type=int, choices=range(5, 61), default=20, metavar="5..60", help="for a row")
    chosen = parser.parse_args()
    print(f"seed {chosen.seed}, {os.cpu_count()} cores\n")
    with server() as port:
        header("students", "mean pause", "answers", "errors", "not their own", "median", "95%", "95% within 200 ms")
        met = class_at_work(port, chosen, pause=1)
        # With no pause, every student always has an answer waiting: the most that the server can be asked.
        class_at_work(port, chosen, pause=0)
        print()
        return 0 if routes(port, chosen.seed) and met else 1


if __name__ == "__main__":
    sys.exit(main())
