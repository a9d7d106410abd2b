"""Finds the comments inside the JSON that GitHub and Discourse export."""

from collections.abc import Iterator
from typing import Any

_GITHUB = ("repository", "issue", "issues", "pullRequest", "pullRequests", "nodes", "edges", "node")
_DISCOURSE = ("post_stream", "posts", "latest_posts")
_HOLDERS = ("data", "comments", *_GITHUB, *_DISCOURSE)
_TEXTS = ("body", "text", "comment", "content", "message", "raw", "cooked")


def comments_in(value: Any) -> Iterator[Any]:
    """The value itself, or the comments that it holds. An issue with an id and a body gives both."""
    if isinstance(value, list):
        for item in value:
            yield from comments_in(item)
    elif not isinstance(value, dict):
        yield value
    elif isinstance(value.get("columns"), list) and isinstance(value.get("rows"), list):  # Data Explorer
        names = [str(name) for name in value["columns"]]
        yield from (dict(zip(names, r, strict=False)) if isinstance(r, list) else r for r in value["rows"])
    else:
        is_comment = "id" in value and any(isinstance(value.get(key), str) for key in _TEXTS)
        inner = [value[key] for key in (("comments",) if is_comment else _HOLDERS) if _holds(value.get(key))]
        if is_comment or not inner:
            yield value
        yield from comments_in(inner)


def _holds(value: Any) -> bool:
    if isinstance(value, list):
        return all(isinstance(item, dict) for item in value)
    return isinstance(value, dict) and ("body" in value or any(_holds(value.get(key)) for key in _HOLDERS))
