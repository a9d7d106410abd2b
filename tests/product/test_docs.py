import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.product.pages import PAGES, ROOT, blocks, session
from tests.product.surface import commands

LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
NEEDS_NETWORK = re.compile(r"--live|\.live\(|hf:|pip install|https?://")

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def text_of(page):
    return page.read_text(encoding="utf-8")


def check_command(command, expected):
    assert not NEEDS_NETWORK.search(command), "put this command in an sh block"
    done = subprocess.run(["bash", "-c", command], capture_output=True, text=True, stdin=subprocess.DEVNULL)
    report = f"$ {command}\n{done.stdout}{done.stderr}"
    assert "Traceback" not in done.stderr, report
    if not expected.strip():
        assert done.returncode == 0, report
        return
    outputs = (done.stdout, done.stdout + done.stderr, done.stderr + done.stdout)
    assert any(doctest.OutputChecker().check_output(expected, output, LOOSELY) for output in outputs), report


def check_python(text, names, page):
    assert ".live(" not in text, "mark this block <!-- not run -->"
    if ">>>" not in text:
        exec(compile(text, page.name, "exec"), names)
        return
    example = doctest.DocTestParser().get_doctest(text, names, page.name, page.name, 0)
    assert (
        not doctest.DocTestRunner(optionflags=LOOSELY, verbose=False).run(example, clear_globs=False).failed
    )
    names.update(example.globs)


@pytest.mark.parametrize(
    "page", [p for p in PAGES if any(b.runs for b in blocks(p))], ids=lambda page: page.name
)
def test_the_examples_run(page, tmp_path, monkeypatch, request):
    if any(block.runs and re.search(r"policy.{1,2}likely", block.text) for block in blocks(page)):
        request.getfixturevalue("encoder")
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("COLUMNS", "110")
    names = {"__name__": "example"}
    for block in blocks(page):
        if block.runs and block.language == "console":
            assert session(block.text), block.text
            for command, expected in session(block.text):
                check_command(command, expected)
        elif block.runs:
            check_python(block.text, names, page)


@every_page
def test_every_command_line_shown_is_a_real_one(page):
    scripts = [block.text for block in blocks(page) if block.language in ("sh", "bash", "console")]
    unknown = []
    for line in "".join(scripts).replace("\\\n", " ").splitlines():
        for words in re.findall(r"(?:^|[$|;&] +)(onefact [^|;&#]*)", re.sub(r'"[^"]*"', "X", line)):
            name = max((name for name in commands() if f"{words} ".startswith(f"{name} ")), key=len)
            flags = set(re.findall(r"(?<= )--?[a-z][\w-]*", words))
            if flags - commands()[name] - {"--help"} or (
                name == "onefact" and not words.startswith("onefact -")
            ):
                unknown.append(line)
    assert unknown == []


@every_page
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`]*`", "", text_of(page), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!\w+:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
