"""What is particular to Discourse's posts: notices, and text that comes as HTML."""

from html.parser import HTMLParser

from onefact.support.tables import Column, Row

COLUMNS = (Column("cooked"), Column("post_type"), Column("topic_id"))
_NOTICES = ("2", "3")  # the post types of a moderator's action and of a small action
_BOTS = ("system", "discobot")
_MARKS = {"code": "`", "pre": "\n```\n", "p": "\n", "div": "\n", "li": "\n", "br": "\n", "td": " "}


def is_notice(row: Row, author: str) -> bool:
    return "topic_id" in row.values and (row.identifier("post_type") in _NOTICES or author in _BOTS)


def as_shown(cooked: str) -> str:
    """The text of a post's HTML, with code and quotations marked as in Markdown."""
    parser = _PostText()
    parser.feed(cooked)
    parser.close()
    return "".join(parser.parts).strip()


class _PostText(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._open_quotations = 0

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._open_quotations += tag == "blockquote"
        self._mark(tag)

    def handle_endtag(self, tag: str) -> None:
        self._open_quotations -= tag == "blockquote"
        self._mark(tag)

    def handle_data(self, data: str) -> None:
        self.parts.append(data.replace("\n", "\n> ") if self._open_quotations > 0 else data)

    def _mark(self, tag: str) -> None:
        self.handle_data("\n" if tag == "blockquote" else _MARKS.get(tag, ""))
