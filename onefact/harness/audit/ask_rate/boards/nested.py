"""Finds the comments inside the JSON that GitHub and Discourse export."""

from collections.abc import Iterator
from typing import Any

_GITHUB = ("repository", "issue", "issues", "pullRequest", "pullRequests", "nodes", "edges", "node")
_DISCOURSE = ("post_stream", "posts", "latest_posts")
_HOLDERS = ("data", "comments", *_GITHUB, *_DISCOURSE)
# Of github-metadata-backup, then of python-github-backup.
_BACKUP_LISTS = ("events", "comment_data", "comment_regular_data", "review_data")
_TEXTS = ("body", "text", "comment", "content", "message", "raw", "cooked")


def comments_in(value: Any) -> Iterator[Any]:
    """The value itself, or the comments that it holds. An issue with an id and a body gives both."""
    if isinstance(value, list):
        for item in value:
            yield from comments_in(item)
    elif not isinstance(value, dict):
        yield value
    elif not value.keys().isdisjoint(_BACKUP_LISTS) and (post := _opening_post(value)):
        yield from _backed_up_thread(post, value)
    elif "tag_name" in value:  # a release, whose notes are no comment
        return
    elif isinstance(value.get("columns"), list) and isinstance(value.get("rows"), list):  # Data Explorer
        names = [str(name) for name in value["columns"]]
        yield from (dict(zip(names, r, strict=False)) if isinstance(r, list) else r for r in value["rows"])
    else:
        is_comment = "id" in value and any(isinstance(value.get(key), str) for key in _TEXTS)
        inner = [value[key] for key in (("comments",) if is_comment else _HOLDERS) if _holds(value.get(key))]
        if is_comment or not inner:
            yield value
        yield from comments_in(inner)


def _opening_post(backup: dict[str, Any]) -> dict[str, Any] | None:
    posts = (backup.get("issue"), backup.get("pull"), backup if "body" in backup else None)
    return next((post for post in posts if isinstance(post, dict) and "id" in post), None)


def _backed_up_thread(post: dict[str, Any], backup: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """GitHub numbers each kind of post apart, so the ids of all but plain comments get a prefix."""
    thread = str(post.get("html_url") or post["id"])
    entries = [("post-", post), *((_prefix(entry), entry) for entry in _entries(backup))]
    for prefix, entry in entries:
        if entry.get("body") and "id" in entry:
            parent = entry.get("in_reply_to_id")
            own = {"id": f"{prefix}{entry['id']}", "parent_id": parent and f"{prefix}{parent}"}
            yield {"user": entry.get("actor"), **entry, **own, "thread_id": thread}


def _entries(holder: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for key in (*_BACKUP_LISTS, "comments", "reply_data"):
        for entry in holder[key] if isinstance(holder.get(key), list) else ():
            yield from [entry, *_entries(entry)] if isinstance(entry, dict) else ()


def _prefix(entry: dict[str, Any]) -> str:
    return "line-" if "diff_hunk" in entry else "review-" if "submitted_at" in entry else ""


def _holds(value: Any) -> bool:
    if isinstance(value, list):
        return all(isinstance(item, dict) for item in value)
    return isinstance(value, dict) and ("body" in value or any(_holds(value.get(key)) for key in _HOLDERS))
