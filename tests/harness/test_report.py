import html
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.harness import world

HOSTILE = '</script><img src=x onerror="document.title=1"> | [link](javascript:x) *Zoë*?'


@pytest.fixture
def two_systems(project, cli, done):
    """A failed run in which `after` gains c and e, loses a, and changes d."""
    world.write_quiz("quiz.jsonl", [*world.QUIZ, ("e", HOSTILE, "<b>gold</b>", None)])
    record = {
        "subject": "Q9004",
        "property": "P57",
        "value": "Q9005",
        "property_label": "director",
        "url": "javascript:x",
    }
    before = {"a": "Ines Okoro", "b": "Port Ansel", "d": "<i>mace</i>", "e": "<u>lead</u>"}
    world.write_rows(
        "before", [{"id": k, "answer": v, "records": [record] * (k in "ad")} for k, v in before.items()]
    )
    after = {"b": "Port Ansel", "c": "Port Ansel", "d": "clove", "e": "<b>gold</b>"}
    world.write_rows("after", [{"id": key, "answer": answer} for key, answer in after.items()])
    done("seal pair quiz.jsonl --predictions before --predictions after --store world.db --bar 0.95")
    assert cli("run", "pair")[0] == 1


def test_compare_gives_what_was_gained_lost_and_changed(two_systems, done, refused):
    comparison = json.loads(done("compare pair/before pair/after --json"))
    assert [[row["id"] for row in comparison[kind]] for kind in ("gained", "lost", "changed")] == [
        ["c", "e"],
        ["a"],
        ["d"],
    ]
    assert comparison["lost"] == [
        {"id": "a", "before": "Ines Okoro (right)", "after": "declined (no_prediction)"}
    ]
    assert "gained 2, lost 1, changed 1. McNemar's exact test gives p = 1." in done(
        "compare pair/before pair/after"
    )
    assert "pair/before or pair/after" in refused("compare pair pair")


def test_compare_needs_finished_runs_over_the_same_questions(two_systems, done, refused):
    done("seal part quiz.jsonl --limit 2 --predictions said.jsonl --reuse pair")
    assert "sealed, not run" in refused("compare pair/after part")
    done("run part")
    assert "share 2 of their 5 and 2 questions" in refused("compare pair/after part")


def test_a_failed_run_stays_in_the_table_even_with_its_folder_gone(two_systems, cli, done):
    done("seal again quiz.jsonl --predictions said.jsonl --store world.db --reuse pair --bar 0.95")
    done("run again")
    assert [re.split(r"  +", line) for line in done("report").splitlines()[1::2]] == [
        ["pair", "before", "5", "4", "2", "50.0%", "6.8% to 93.2%", "80.0%", "40.0%", "failed 95%"],
        [
            "again",
            "said.jsonl",
            "5",
            "3",
            "3",
            "100.0%",
            "29.2% to 100.0%",
            "60.0%",
            "60.0%",
            "passed 95%, not held out",
        ],
    ]
    shutil.rmtree("manifests/pair")
    status, out, err = cli("report")
    assert (status, "BROKEN" in out, "is missing" in err) == (1, True, True)


def test_markdown_keeps_text_as_text(two_systems, done):
    page = pytest.importorskip("markdown_it").MarkdownIt("commonmark").enable("table")
    rendered = page.render(done("report pair --markdown - --questions quiz.jsonl"))
    assert f"<td>{html.escape(HOSTILE)}</td>" in rendered
    assert re.search(r"<td>director \(P57\)</td>\s*<td[^>]*>1</td>\s*<td[^>]*>2</td>", rendered)
    assert not re.search("<(img|a|em|u|i)[ >]", rendered)


def test_question_text_is_shown_only_when_given_and_never_kept_in_manifests(two_systems, done, refused):
    assert "Who directed" not in done("report pair --html -")
    assert "stay out of manifests" in refused(
        "report pair --questions quiz.jsonl --html manifests/pair/page.html"
    )


# Runs in a page that frames the report, since the report's own policy forbids any other script.
DRIVER = """<!doctype html><meta charset="utf-8">
<iframe src="page.html" width="1200" height="900"></iframe><pre></pre>
<script>onload = () => {
  const page = frames[0].document, all = (selector, within = page) => [...within.querySelectorAll(selector)];
  const panel = page.querySelector(".answers");
  const shown = () => all("tbody tr", panel).filter(row => row.offsetHeight);
  const type = (selector, value) => {
    const field = panel.querySelector(selector);
    field.value = value;
    field.dispatchEvent(new Event("input", {bubbles: true}));
    return shown().map(row => row.querySelector("div").textContent);
  };
  document.querySelector("pre").textContent = JSON.stringify({
    title: page.title,
    verdicts: all(".verdict").map(element => element.textContent),
    questions: all("td:nth-child(2) bdi", panel).map(element => element.textContent),
    injected: all("img, u, i, b").length,
    links: all("a").map(link => link.href),
    fetched: frames[0].performance.getEntriesByType("resource").length,
    bars: all(".declines rect").map(bar => bar.getBoundingClientRect().width),
    intervals: all(".relations circle").length,
    searches: [type("input", "ZOE"), type("input", "p57 ines"), type("input", ""), type("select", "wrong")],
    count: panel.querySelector("output").value,
  });
}</script>"""


def test_the_page_in_a_browser(two_systems, done, tmp_path):
    browser = shutil.which("chromium") or shutil.which("chromium-browser")
    if not browser and not os.environ.get("CI"):
        pytest.skip("needs chromium on PATH")
    assert browser, "CI must install chromium"
    done("report pair --html page.html --questions quiz.jsonl")
    Path("driver.html").write_text(DRIVER)
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
    flags += " --disable-component-update --disable-sync --allow-file-access-from-files --dump-dom"
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags += " --no-sandbox"
    command = [
        browser,
        *flags.split(),
        f"--user-data-dir={tmp_path / 'profile'}",
        Path("driver.html").resolve().as_uri(),
    ]
    dom = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, check=True).stdout
    seen = json.loads(html.unescape(re.search("<pre>(.*?)</pre>", dom, re.DOTALL)[1]))

    assert (seen["title"], seen["injected"], seen["fetched"]) == ("onefact: pair", 0, 0)
    assert [verdict[:6] for verdict in seen["verdicts"]] == ["FAILED", "FAILED"]
    assert HOSTILE in seen["questions"]
    assert set(seen["links"]) == {"https://www.wikidata.org/wiki/Q9004#P57"}
    assert [width > 100 for width in seen["bars"]] == [True, True]
    assert seen["intervals"] == 2
    assert seen["searches"] == [["e"], ["a"], ["d", "e", "a", "b"], ["d", "e"]]
    assert seen["count"] == "2 of 4"
