"""Questions for a description, a successor, or the currency of the country around a place."""

from msgspec.structs import replace

from onefact.reader.english.chart import Chart
from onefact.reader.english.nested import described
from onefact.reader.english.predicates import Helper, Predicate
from onefact.reader.english.shapes.nouns import Noun
from onefact.reader.english.shapes.registry import answer_then, shape, then_answer
from onefact.reader.english.syntax import Asked, Clause, Definition, Descriptor, Neighbour, Thing
from onefact.reader.logic.forms import Sort


@shape(
    "<who|what> (@exclamations) [is|was|were|are] {name}",
    "<who|what> {name} [is|was]",
    "<describe|about> {name}",
    reads={
        "Who exactly was Ada Lovelace?": "Describe('Ada Lovelace')",
    },
    refuses=["Who was Ada Lovelace for?"],
)
def description_asked(chart: Chart, word: str, thing: Thing) -> Definition | None:
    """A name with "a", in quotation marks or inside a longer phrase is asked about in some other way."""
    mention = thing.mention
    is_whole = mention.plain and not thing.claims and chart.is_plain(mention.end - 1)
    is_general = chart.words[mention.start - 1] in ("a", "an") or chart.words[mention.start] in ("a", "an")
    is_role = "the" in chart.words[: mention.start + 1] and (
        word == "who"
        or "of" in chart.words[mention.start : mention.end]
        or (mention.salience is not None and chart.names_relation(mention.end - 1))
        # "What is the time?" asks about now.
        or (not mention.marked and chart.words[mention.end - 2] == "the")
    )
    is_name = mention.candidates and (mention.marked or not chart.sentence.cased)
    return (
        Definition(thing, Sort.AGENT if word == "who" else Sort.ANYTHING)
        if is_whole and is_name and not (is_general or is_role)
        else None
    )


@shape(
    "{name} [is|was] from {asked}",
    "{asked} [is|was] {name} from",
    reads={"What year is Jaws from?": "One(Filter(Join(P577, 'Jaws'), Asks(year)))"},
    refuses=["Who is Jaws from?"],
)
def year_of_work(chart: Chart, *parts: Asked | Thing) -> Clause | None:
    asked = next(part for part in parts if isinstance(part, Asked))
    released = (
        Predicate(chart.phrases).then("released", "in") if asked.sort in (Sort.YEAR, Sort.DATE) else None
    )
    return released and then_answer(
        [part for part in parts if isinstance(part, Thing)], [released], asked, past=True
    )


@shape(
    "who <succeeded|replaced|followed|preceded|came after|came before> {name} as {noun_phrase}",
    reads={
        "Who succeeded Carter as president of America?": (
            "Adjacent(Filter(Join(P6|P35, 'America'), Asks(agent)), 'Carter', later)"
        )
    },
    refuses=["Who admired Carter as president of America?"],
)
def successor_asked(_: Chart, verb: str, holder: Thing, noun: Noun) -> Clause:
    asked = replace(
        Asked(Sort.AGENT), neighbour=Neighbour(holder, later=not verb.endswith(("preceded", "before")))
    )
    return noun.asked_as(asked, past=True)


@shape(
    "[which|what] (@kinds_of) [currency|money] {helper} (@anyone) [@light_verbs_before] {name}",
    reads={
        "What currency do they use in Lima?": (
            "One(Join(P38, Filter(Join(within, Filter('Lima', IsA(town))), Asks(country))))"
        )
    },
    refuses=["What money do they hide in Lima?"],
)
def currency_around(chart: Chart, helper: Helper, place: Thing) -> Clause | None:
    """A town has the currency of its country."""
    inside, currency = (Predicate(chart.phrases).then(*words) for words in (["in"], ["currency", "of"]))
    town = place.given((Descriptor("town", ("town",)),))
    country = inside and described(
        Asked(noun=Descriptor("country", ("country",))), inside.link(town, holder_is_left=False)
    )
    return answer_then(currency, [country], Asked(), helper.past) if currency and country else None
