import csv
import json

import pytest


@pytest.fixture
def board(tmp_path):
    """Saves comments, each a body or a dict, with ids from 1."""

    def save(*comments):
        records = [
            {"id": number, **({"body": comment} if isinstance(comment, str) else comment)}
            for number, comment in enumerate(comments, 1)
        ]
        (tmp_path / "comments.json").write_text(json.dumps(records))
        return tmp_path / "comments.json"

    return save


@pytest.fixture
def graded(tmp_path):
    """Saves rows of comment id, addressee, label and perhaps grader."""

    def save(*rows, name="grades.csv"):
        with (tmp_path / name).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("comment_id", "addressee", "label", "grader"), *rows])
        return tmp_path / name

    return save
