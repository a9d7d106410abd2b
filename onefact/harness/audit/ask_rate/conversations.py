"""Which comments belong together."""

from collections.abc import Sequence

from onefact.harness.audit.ask_rate.corpus import Comment

Conversation = tuple[str, str]


def conversations(comments: Sequence[Comment]) -> dict[str, Conversation]:
    """For each comment's id: its thread, or else the top of its chain of replies."""
    found = {comment.id: ("thread", comment.thread_id) for comment in comments if comment.thread_id}
    parents = {comment.id: comment.parent_id for comment in comments if comment.parent_id}
    threads = {thread for _, thread in found.values()}
    for comment in comments:
        current, chain = comment.id, set()
        while current not in found and current in parents and current not in chain:
            chain.add(current)
            current = parents[current]
        # Some boards name a thread after its first comment, which has no thread id itself.
        top = found.setdefault(current, ("thread" if current in threads else "replies", current))
        found.update(dict.fromkeys(chain, top))
    return found
