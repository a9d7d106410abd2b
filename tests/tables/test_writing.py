import csv
import io

from hypothesis import example, given, settings
from hypothesis import strategies as st

from onefact.support.tables import Column, csv_text, read_table

CELLS = st.text("=+-@'\", ;\t\naé1", max_size=8).map(str.strip)


def test_formulas_stay_text_and_numbers_stay_numbers():
    text = csv_text(["=a"], [["=1+1"], ["+1"], ["-x"], ["@me"], ["\t=1"], ["'tis"], [-1], [True]])
    cells = [cell for (cell,) in csv.reader(io.StringIO(text))]
    assert cells == ["'=a", "'=1+1", "'+1", "'-x", "'@me", "'\t=1", "'tis", "-1", "true"]


@settings(derandomize=True, deadline=None, database=None, max_examples=200)
@given(st.lists(st.tuples(CELLS, CELLS).filter(any), max_size=4))
@example(rows=[('a" \nb', "'=1")])
def test_what_is_written_reads_back_unchanged(tmp_path_factory, rows):
    path = tmp_path_factory.getbasetemp() / "written.csv"
    path.write_bytes(csv_text(["left", "right"], rows).encode())
    read = read_table(path, [Column("left"), Column("right")])
    assert [(row.text("left"), row.text("right")) for row in read] == rows
