"""What is never ranked, whatever the threshold."""

import pytest

from onefact import Decline
from tests.ranking.world import LONG, MORE, ask, vetoes

TAIL = ", a gloomy tale of smugglers that baffled the critics?"


def test_the_question_that_the_others_spoil_is_answered():
    assert vetoes(LONG) == [None]


@pytest.mark.parametrize(
    "question",
    [
        "Who never directed Undertow" + TAIL,
        "Who has NOT directed Undertow" + TAIL,
        "Who almost directed Undertow" + TAIL,
        "Who directed Undertow in the remake" + TAIL,
        "Who directed Undertow or Glass Orchard" + TAIL,
        "Who directed Undertow, a gloomy tale of smugglers that baffled my mother?",
        "Who directed Undertow, a gloomy tale of smugglers, and in which year?",
        "Who directed Undertow, a gloomy tale of smugglers? Who paid for it?",
        "Which directors directed Undertow" + TAIL,
        "Who directed Undertow, a gloomy tale of smugglers, and did she like it?",
        "Who directed Undertow, a gloomy tale of smugglers; also give the year.",
        "Who was unable to direct Undertow" + TAIL,
        "Who would you like to have directed Undertow" + TAIL,
        "Did Ines Varga direct Undertow" + TAIL,
        "Someone directed Undertow, a gloomy tale of smugglers that baffled the critics.",
        LONG + " So long." * 300,
        "Which country, famed for its cheeses and its clocks, lies between Ostrany and New Carvonia?",
        "Which sleepy old town is the seat of government of Veldavia, a land of cheeses and clocks?",
    ],
)
def test_these_reach_no_candidate(question):
    assert isinstance(ask(question), Decline)
    assert vetoes(question) == []


@pytest.mark.parametrize(
    ("question", "veto"),
    [
        ("Which Japanese eccentric directed Undertow" + TAIL, "refuted Origin"),
        ("Which male eccentric directed Undertow" + TAIL, "refuted Descriptor"),
        ("Where was the female eccentric Tomas Quill born, in the days of clocks?", "refuted Descriptor"),
        ("Which company directed Undertow" + TAIL, "refuted Noun"),
        ("Who directed the 1999 film Undertow" + TAIL, "refuted Year"),
        ("Who directed Undertow in 1999" + TAIL, "refuted Year"),
        ("Who directed the painting Undertow" + TAIL, "refuted Descriptor"),
        (
            "In what year was Undertow, directed by Tomas Quill amid much gloom, released?",
            "refuted OtherName",
        ),
        ("What is the capital of Ostrany in 1700, in the days of cheeses and clocks?", "refuted Year"),
        ("Which 18th century eccentric directed Undertow" + TAIL, "refuted Year"),
        ("Which eccentric, born in 1890, directed Undertow" + TAIL, "refuted Year"),
        ("Which Asian country, a land of cheeses and clocks, has Kesmet as its capital?", "refuted Origin"),
        ("Who wrote the poem Thornfield" + TAIL, "refuted Descriptor"),
        ("Dunmarrow, known for its herring and its fogs, is the capital of which country?", "refuted role"),
        (
            "What is the capital of Ostrany and the currency of its cold and foggy neighbour?",
            "second question",
        ),
        (
            "Who wrote the gloomy tales Thornfield and Winterbourne, which baffled the critics?",
            "second question",
        ),
        ("Who directed French Undertow" + TAIL, "cut name"),
        ("Who directed Undertow Rising" + TAIL, "cut name"),
        ("Who directed Undertow 2" + TAIL, "cut name"),
        ("Who directed Bride of Undertow" + TAIL, "cut name"),
        ("who directed undertow the reckoning which baffled the critics at every festival", "cut name"),
        ("Who directed the trailer of Undertow" + TAIL, "governed"),
        ("Where was Ines Varga's dentist born, according to the gossip of the day?", "governed"),
        ("Who first directed Undertow" + TAIL, "selector"),
        ("Who directed the original Undertow" + TAIL, "selector"),
        ("What is the capital of Veldavia, as it stood on the maps before the great war?", "selector"),
        ("In which country was the gloomy and much admired Ines Varga buried?", "other relation"),
        ("Who secretly directed Undertow?", "short"),
        ("Who directed Undertow on stage?", "short"),
        ("What is the financial capital of Veldavia?", "short"),
        ("Who starred in Undertow in 1984" + TAIL, "one of many"),
        ("Which dear friend of Ines Varga directed Undertow" + TAIL, "named"),
        ("Where does Ines Varga live?", "settled"),
    ],
)
def test_a_veto_stops_the_value(question, veto):
    assert isinstance(ask(question), Decline)
    assert veto in vetoes(question)


def test_one_of_several_values_is_not_given():
    assert not ask("What is the capital of Trimark, a land of cheeses and clocks and quarrels?")
    assert (
        ask("What is the capital of Ostrany, a land of cheeses and clocks and quarrels?").answer == "Kesmet"
    )


def test_a_kind_of_place_must_be_confirmed():
    facts = MORE + 'Q9900 = { label = "Port Sorrel", P31 = "Q515", P131 = "Q9901" }\nQ9901 = "Outer Reach"\n'
    assert not ask("Port Sorrel, known for its herring and its fogs, is in which county?", facts)
    assert ask("Dunmarrow, known for its herring and its fogs, is in which county?").answer == "Harrowshire"
