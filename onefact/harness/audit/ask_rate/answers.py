"""How many directed questions their addressee replied to, where the corpus can tell."""

from collections import Counter
from collections.abc import Sequence

from onefact.harness.audit.ask_rate.conversations import Conversation, conversations
from onefact.harness.audit.ask_rate.corpus import Comment
from onefact.harness.audit.ask_rate.pairs import Pair
from onefact.harness.audit.ask_rate.report import AnswerRate, ratio
from onefact.harness.audit.ask_rate.times import moments


def answer_rate(comments: Sequence[Comment], directed: Sequence[Pair]) -> AnswerRate:
    conversation = conversations(comments)
    if refusal := _refusal(comments, conversation, directed):
        return AnswerRate(refused=refusal)
    asked_in = {conversation[pair.comment.id] for pair in directed}
    relevant = [comment for comment in comments if conversation[comment.id] in asked_in]
    timed = any(comment.created_at for comment in relevant)
    times = moments([comment.created_at for comment in relevant]) if timed else [0.0] * len(relevant)
    if isinstance(times, str):
        return AnswerRate(refused=f"the time {times!r} cannot be put in order; write all as 2024-01-31T09:30")
    order = {comment.id: (times[position], position) for position, comment in enumerate(relevant)}
    latest: dict[tuple[Conversation, str | None], tuple[float, int]] = {
        (conversation[comment.id], comment.author): order[comment.id]
        for comment in sorted(relevant, key=lambda comment: order[comment.id])
    }
    replies = {(comment.parent_id, comment.author) for comment in relevant}
    # Without times, a reply listed above its parent shows that the file's order means nothing.
    ordered = timed or all(order.get(c.parent_id, order[c.id]) <= order[c.id] for c in relevant)

    def replied(pair: Pair) -> bool:
        asked = order[pair.comment.id]
        spoke_later = latest.get((conversation[pair.comment.id], pair.author), asked) > asked
        return (ordered and spoke_later) or (pair.comment.id, pair.author) in replies

    answered = sum(map(replied, directed))
    return AnswerRate(
        rate=ratio(answered, len(directed)),
        answered=answered,
        directed=len(directed),
        unmatched=sum(pair.author is None for pair in directed),
        ordered_by="time" if timed else "file order" if ordered else "direct replies",
    )


def _refusal(
    comments: Sequence[Comment], conversation: dict[str, Conversation], directed: Sequence[Pair]
) -> str | None:
    authors = {comment.author for comment in comments if comment.author}
    if not authors:
        return "the corpus has no author field"
    if len(authors) == 1:
        return "the corpus has a single author"
    if max(Counter(conversation[comment.id] for comment in comments).values()) == 1:
        return "the corpus has no reply or thread structure"
    if not directed:
        return "no pair is graded DIRECTED"
    people = {pair.person for pair in directed}
    unmatched = sum(author is None for _, author in people)
    if 2 * unmatched > len(people):
        return f"most addressees ({unmatched} of {len(people)}) cannot be matched to an author"
    return None
