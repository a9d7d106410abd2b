import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from onefact.harness import Attempt, equivalent_v1

# Each line: + or -, the question, the golds, and the answer.
CASES = """
+ Who wrote it? ; Leo Tolstoy ; It was written by Leo Tolstoy in the 1860s.
+ Who wrote it? ; Lev Nikolayevich Tolstoy ; Tolstoy
+ Who wrote it? ; Sir Walter Scott ; Walter Scott
+ Who wrote it? ; Tolstoy ; Leo Tolstoy
+ Who sang it? ; Elvis ; Elvis Presley
+ Who starred? ; Robert James Anderson ; Bobby and Rob Anderson
+ Who starred? ; James W. Marshall ; James Wilson Marshall
- Who wrote it? ; Leo Tolstoy ; Aleksey Tolstoy
- Who wrote it? ; Leo Tolstoy ; The novel is by the historian Aleksey Tolstoy.
- Who led it? ; George Washington ; George
- Which paper ran it? ; The Evening Post ; It ran in a paper of the post-war years, in Leeds.
- Which state is it in? ; Dakota ; North Dakota
- Which state is it in? ; new mexico ; Mexico
- Which state is it in? ; Ohio ; University of Ohio
- Which state is it in? ; Ohio ; Ohio Legislature
+ Which one is longest? ; Nile ; Nile River
- Which one is longest? ; Nile River ; The longest is a river that lies in Brazil.
- Where is it? ; Lyon, France ; France
+ Where is it? ; Lyon, France ; Lyon
- Which city? ; Lima | Capital of Peru ; Peru
+ Which country? ; Republic of Peru ; Peru
- Which country? ; Republic of Austria ; Australia
- Who? ; Edward II of England ; 2
+ How many? ; 24 episodes a season ; 24
- What? ; Cheese ; Cher
- Where is it? ; Kansas | Economy of Kansas ; It lies where the farm Economy is strongest.
+ Which film won? ; Rocky (film) ; Rocky
- Which one won? ; Rocky (film) ; a film
+ Which metal is it? ; copper (Cu) ; copper
- Which country? ; Australia ; Austria
- Which country? ; Nigeria ; Niger
- Which country? ; Russia ; Prussia
+ Which country? ; Kenya ; It is a Kenyan dish.
+ Which country? ; France ; It was a French colony.
+ Which opera? ; Gtterdmmerung ; Götterdämmerung
+ What for? ; navigation ; to navigate
+ Which animal? ; lemur ; lemurs
+ What did they do? ; hunt ; hunting
+ Which dish? ; meat ball ; It is a spiced meatball.
+ Which body? ; World Health Organization ; The WHO did.
+ Which body? ; UNHCR | FBI ; the Federal Bureau of Investigation
- Which field? ; macroeconomics ; microeconomics
- Which illness? ; hypotension ; hypertension
- How was it? ; inhabited ; uninhabited
- Which wine? ; red wine ; white wine
+ What does it do? ; pumps blood around the body ; It moves the blood.
- Which sector holds public firms? ; public sector | state ; Public firms are in the private sector of trade.
- Which river feeds Lake Ada? ; Ada River | Orm ; Lake Ada is fed by the Tess, a river of the north.
+ Is tin or lead heavier? ; lead ; Of these two metals, lead is the heavier one by far.
+ How many? ; 21 ; twenty-one
+ How many? ; 1,500,000 ; about 1.5 million
+ How many? ; 250 ; two hundred fifty
+ How many? ; 12 000 ; 12000
+ How much? ; 40 percent ; 40%
+ How far? ; 35 kilometres ; 35 km
- How far? ; 35 kilometres ; 35 miles
- How far? ; 35 kilometres ; 36 kilometres
- How cold? ; −40 degrees ; 40 degrees
+ How cold? ; -40 degrees ; minus 40 degrees
- How much? ; 25 ; 2.5
+ Which one? ; third ; the 3rd
+ Which king? ; Henry VIII ; Henry the Eighth
+ Which king? ; george vi ; George VI
+ Which king? ; charles i ; King Charles I of England
- Which king? ; Henry VIII ; Henry VII
- Which king? ; Henry VIII ; Henry
- Which king? ; Charles I ; Charles V
+ When? ; 9 November 1989 ; 1989-11-09
+ When? ; 9 November 1989 ; on Nov. 9th, 1989
+ When? ; 9 November 1989 ; 11/9/1989
+ When? ; 9 November 1989 ; 09.11.1989
+ When? ; 9 November 1989 ; in 1989
- On what day? ; 9 November 1989 ; November 1989
- When? ; 9 November 1989 ; 10 November 1989
- When? ; 9 November 1989 ; 9 November 1990
- When? ; 9 November 1989 ; In 1989, and to be exact in March 1989.
+ When? ; 44 BC ; 44 B.C.E.
+ When? ; 79 AD ; 79 CE
- When? ; 44 BC ; AD 44
+ When? ; 1510 ; c. 1510
+ When? ; 1930s ; in 1934
+ When? ; the 90s ; the 1990s
+ When? ; 1624 ; in the 17th century
- In which year? ; 1624 ; in the 17th century
- When? ; 1930s ; in 1944
+ When was it built? ; 1632–53 ; from 1632 to 1653
+ When was it built? ; 2007 and 2008 ; 2008
- When was it built? ; 2007 and 2008 ; 2008 and 2011
+ When? ; 1905 ; The law came into force in 19052.
+ Who built it? ; Iltutmish ; The tower was later completed byIltutmish1 [2].
- Who wrote it? ; Leo Tolstoy ; It wasn't Leo Tolstoy.
- Who wrote it? ; Leo Tolstoy ; Leo Tolstoy did not write it.
- Who wrote it? ; Leo Tolstoy ; Gogol, rather than Leo Tolstoy
- Who wrote it? ; Leo Tolstoy ; Neither Gogol nor Tolstoy
- Where? ; Nairobi, Kenya ; not Nairobi, Kenya
+ Who wrote it? ; Leo Tolstoy ; Not Gogol. Leo Tolstoy wrote it.
+ Who wrote it? ; Leo Tolstoy ; Leo Tolstoy, not Gogol
+ Who wrote it? ; Leo Tolstoy ; It was not only Leo Tolstoy who worked on it.
+ When? ; 1905 ; It did not open until 1905.
+ Who sang Do Not Go? ; Ann Lee ; Do not go is by Ann Lee.
+ Who sang it? ; Ann Lee ; The hit Never Again was Ann Lee's.
+ What is NEET? ; not in education ; It means not in education.
- Who wrote it? ; Leo Tolstoy ; Gogol or Tolstoy
- Who wrote it? ; Leo Tolstoy ; Tolstoy, maybe Gogol
- Who wrote it? ; Leo Tolstoy ; Tolstoy/Gogol/Pushkin/Chekhov
- Which fruit is it? ; pear ; apple, pear, plum, fig
- Who wrote the long novel? ; Tolstoy ; The long novel is by Tolstoy, Gogol or Pushkin.
- What is the red fruit? ; plum ; The red fruit is either a plum or a cherry.
+ What is the red fruit? ; plum ; The red fruit is a plum or gage.
+ What is the peak? ; Denali ; It is called Denali or McKinley.
+ What is the peak? ; Denali | McKinley ; Denali or McKinley
+ What are the fruits? ; pear ; apple, pear, plum, fig
+ Which play? ; To Have or Lose ; It is To Have or Lose.
+ Which vitamin? ; A ; a
+ Which sign? ; ? ; ?
- Which sign? ; ? ; !
"""


@pytest.mark.parametrize("case", CASES.strip().split("\n"))
def test_each_kind_of_answer(case):
    question, golds, answer = case[2:].split(" ; ")
    attempt = Attempt(question=question, golds=tuple(golds.split(" | ")), answer=answer)
    assert equivalent_v1(attempt) is (case[0] == "+")


def test_the_shared_cases(shared):
    rows = [json.loads(line) for line in (shared / "cases/scoring.jsonl").read_text("utf-8").splitlines()]
    attempts = [
        Attempt(question=r["question"], answer=r["prediction"], golds=tuple(r["answers"])) for r in rows
    ]
    assert list(map(equivalent_v1, attempts)) == [row["correct"] for row in rows]


PIECES = [
    "not",
    "or",
    "the",
    "May",
    "II",
    "1,200",
    "-3",
    "BC",
    "million",
    "one",
    "(",
    ")",
    ",",
    ".",
    "Ada",
    "٣",
    "9" * 5000,
]
TEXTS = st.text(max_size=30) | st.lists(st.sampled_from(PIECES), max_size=8).map(" ".join)


@given(TEXTS, TEXTS, TEXTS)
def test_any_text_is_scored_and_equals_itself(question, answer, gold):
    assert equivalent_v1(Attempt(question=question, answer=answer, golds=(gold,))) in (True, False)
    assert equivalent_v1(Attempt(question=question, answer=gold, golds=(gold,))) is bool(gold.strip())
