"""The ways of asking that both policies read."""

import pytest

from tests.reading.world import check

WORDINGS = {
    "Ines Varga": [
        "Who was Undertow directed by?",
        "By whom was Undertow directed?",
        "Name the director of Undertow.",
        "Who is Undertow's director?",
        "Which French director directed Undertow?",
        "Which woman directed Undertow?",
        "Who directed the horror film Undertow?",
        "Who directed the French film Undertow?",
        "Who directed Undertow, a horror film?",
        "Who is the wife of Kenji Oda, the composer?",
        "Who did Kenji Oda marry?",
        "undertow director",
    ],
    "Edda Quill": [
        "Name the novelist who wrote Thornfield.",
        "Whose novel is Thornfield?",
        "Whose father was Tomas Quill?",
        "Which female novelist wrote Thornfield?",
        "The novel Thornfield was written by whom?",
        "What is the name of the author of Thornfield?",
        "Who was Tomas Quill's daughter?",
    ],
    "Veldavia": [
        "Which country's capital is Marlund?",
        "Which country has Marlund as its capital?",
        "Of which country is Marlund the capital?",
        "Dunmarrow is a city in which country?",
        "Mount Skarrow is the highest point of which country?",
        "Which country borders New Carvonia?",
        "what country is marlund in",
    ],
    "Marlund": [
        "The capital of Veldavia is what?",
        "Which city is the capital of Veldavia?",
        "capital of veldavia",
        "where was tomas quill born",
    ],
    "florin": ["What currency does Veldavia use?", "what currency do they use in veldavia"],
    "Veldic": ["What is the official language of Veldavia?", "what language do they speak in veldavia"],
    "Ulme": ["Which river flows through Marlund?", "Marlund stands on which river?"],
    "Pewter Sea": ["The Ulme flows into which sea?", "Which sea does the Ulme flow into?"],
    "Mount Skarrow": ["What is the highest mountain in Veldavia?"],
    "Dunmarrow": ["In which city are the headquarters of Halden Works?"],
    "Mirela Stroud": ["Who founded Halden Works?", "Which artist painted Blue Harvesters?"],
    "Velvet Herons": ["Which group had a hit with Paper Comets?"],
    "declined no_fact": [
        "Who is the husband of Kenji Oda?",
        "Who was Tomas Quill's son?",
        "Whose father was Edda Quill?",
        "Who was directed by Undertow?",
    ],
    "declined unread_words": [
        "Which Japanese director directed Undertow?",
        "Who directed the comedy film Undertow?",
        "Who directed the Japanese film Undertow?",
        "Who is the wife of Kenji Oda, the painter?",
        "Dunmarrow is a river in which country?",
        "Who wrote to Edda Quill?",
        "Who wrote about Thornfield?",
    ],
    "declined wrong_type": ["Which man directed Undertow?", "Which country's capital is Dunmarrow?"],
}


@pytest.mark.parametrize(
    ("question", "expected"), [(one, expected) for expected, group in WORDINGS.items() for one in group]
)
def test_wording(question, expected):
    check(question, expected)
