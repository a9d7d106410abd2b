"""A small made-up world, with a store, questions and systems that answer them."""

import json
import subprocess
import sys
from pathlib import Path

from onefact.sources.store import build_store

PROPERTIES = {
    "P17": "country",
    "P31": "instance of",
    "P36": "capital",
    "P57": "director",
    "P131": "located in",
}
ITEMS = {
    "Q5": ("human", {}),
    "Q515": ("city", {}),
    "Q6256": ("country", {}),
    "Q11424": ("film", {}),
    "Q9001": ("Veldoria", {"P31": "Q6256", "P36": "Q9002"}),
    "Q9002": ("Port Ansel", {"P31": "Q515", "P131": "Q9003"}),
    "Q9003": ("Upper Marrow", {"P17": "Q9001"}),
    "Q9004": ("Glass Harbour", {"P31": "Q11424", "P57": "Q9005"}),
    "Q9005": ("Ines Okoro", {"P31": "Q5"}),
    "Q9006": ("Twinford", {"P31": "Q515", "P17": "Q9001"}),
    "Q9007": ("Twinford", {"P31": "Q515"}),
}
# Each question's id, text and gold, and what the other system says to it.
QUIZ = [
    ("a", "Who directed Glass Harbour?", "Ines Okoro|Quillfeather", "Ines Okoro"),
    ("b", "What is the capital of Veldoria?", "Port Ansel", "Port Ansel"),
    ("c", "Where was the marzipan treaty signed?", "Veldoria", "Port Ansel"),
    ("d", "Which spice does my aunt hoard?", "zedoary", None),
]
SAMPLE_QUIZ = [*QUIZ, QUIZ[0], ("e", "Where was the great marzipan treaty signed?", "Veldoria", None)]
ALLOWLIST = 'remove = ["P35"]\n'
SECRETS = ("Who directed", "capital of", "marzipan", "aunt", "zedoary", "Quillfeather")

SYSTEM = '''"""A system that notes each question, and misbehaves where a file tells it to."""
import json, os, time
from pathlib import Path
import system_data

def answer(question):
    with open("asked.log", "a") as log:
        print(question, file=log)
    if "marzipan" in question:
        if Path("crash").exists():
            os._exit(9)
        for _ in range(600):
            if not Path("stall").exists():
                break
            time.sleep(0.05)
        if Path("flaky").exists():
            raise ConnectionError(f"no reply to {question}")
    if Path("down").exists():
        raise ConnectionError("refused")
    return system_data.ANSWERS.get(question)
'''


def write_rows(path, rows):
    Path(path).write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def write_quiz(path, quiz=QUIZ):
    return write_rows(
        path, [{"id": key, "question": text, "answers": gold.split("|")} for key, text, gold, _ in quiz]
    )


def write_predictions(path, quiz=QUIZ):
    return write_rows(path, [{"id": key, "answer": answer} for key, _, _, answer in quiz])


def write_system(folder):
    (folder / "system.py").write_text(SYSTEM)
    (folder / "system_data.py").write_text(f"ANSWERS = { {text: answer for _, text, _, answer in QUIZ}!r}\n")


def write_store(path, items=ITEMS):
    def snak(value):
        datavalue = {"type": "wikibase-entityid", "value": {"entity-type": "item", "id": value}}
        return {"mainsnak": {"snaktype": "value", "datavalue": datavalue}, "rank": "normal"}

    def labels(label):
        return {"en": {"language": "en", "value": label}}

    entities = [{"id": key, "labels": labels(label)} for key, label in PROPERTIES.items()]
    entities += [
        {
            "id": key,
            "labels": labels(label),
            "claims": {via: [snak(value)] for via, value in claims.items()},
            "sitelinks": {f"wiki{n}": {"title": label} for n in range(30)},
        }
        for key, (label, claims) in items.items()
    ]
    build_store(write_rows(Path(path).with_suffix(".jsonl"), entities), path)
    return path


def replace_in(path, old, new):
    content = Path(path).read_bytes()
    assert old.encode() in content
    Path(path).write_bytes(content.replace(old.encode(), new.encode(), 1))


def start(*arguments, **options):
    """The command in a process of its own."""
    command = [sys.executable, "-m", "onefact", *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options)


def finish(process):
    out, err = process.communicate(timeout=120)
    return process.returncode, out, err


def files_in(folder):
    return [path for path in Path(folder).rglob("*") if path.is_file() and ".locks" not in path.parts]
