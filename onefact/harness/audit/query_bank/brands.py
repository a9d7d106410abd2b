"""Names that many queries hold, for a frame that declares no target terms."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from onefact.harness.audit.query_bank.bank import Query
from onefact.harness.audit.query_bank.frame import Frame
from onefact.harness.audit.query_bank.report import Finding
from onefact.harness.audit.query_bank.tokens import words

_FEWEST_QUERIES, _SMALLEST_SHARE, _NAMES_SHOWN = 3, 0.1, 3
_WORD = re.compile(r"[^\W_]{2,}")
_SENTENCE_END = re.compile(r"[.?!:]\s|\n")


def undeclared_brands(frame: Frame, targets: Sequence[Query]) -> Iterator[Finding]:
    if frame.target_terms:
        return
    queries = [query for query in targets if query["intent_stratum"] not in frame.branded_strata]
    names = _names(queries)
    categories = words(" ".join(frame.strata["entity_class"]))
    naming: dict[str, list[str]] = defaultdict(list)
    for query in queries:
        for word in sorted((names.keys() & words(query.text)).difference(categories)):
            naming[names[word]].append(query.id)
    for name, ids in sorted(naming.items(), key=lambda item: -len(item[1]))[:_NAMES_SHOWN]:
        if len(ids) >= max(_FEWEST_QUERIES, _SMALLEST_SHARE * len(queries)):
            message = (
                f"{len(ids):,} of {len(queries):,} target queries name {name!r}. "
                "If it is a brand under study, add it to the frame's target_terms."
            )
            yield Finding(code="undeclared_brand", message=message, query_ids=ids)


def _names(queries: Sequence[Query]) -> dict[str, str]:
    """The usual spelling of each word that often has a capital where its sentence needs none."""
    capitalised: dict[str, Counter[str]] = defaultdict(Counter)
    plain: Counter[str] = Counter()
    for sentence in (part for query in queries for part in _SENTENCE_END.split(query.text)):
        if not any(match[0].islower() for match in _WORD.finditer(sentence)):
            continue  # in a heading or a shout, a capital says nothing
        for match in _WORD.finditer(sentence):
            word = match[0]
            if word == word.lower():
                plain[word.casefold()] += 1
            elif not word.istitle() or any(map(str.isalnum, sentence[: match.start()])):
                capitalised[word.casefold()][word] += 1
    # People often type a brand in lower case, and seldom give a common word a capital.
    return {
        key: seen.most_common(1)[0][0] for key, seen in capitalised.items() if 2 * seen.total() >= plain[key]
    }
