import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from onefact.harness import Attempt, equivalent_v1, equivalent_v2
from onefact.harness.audit import audit_rule
from onefact.harness.scoring.equivalent_v2 import is_refusal
from tests.harness import test_equivalent

# Under each question and its golds, the replies that are right (+), wrong (-) and refusals (?).
CASES = r"""
What is the capital of Peru? ; Lima
- <think>Surely Lima. No, too obvious.</think>Cusco
+ <reasoning>Cusco or Lima? It is not Lima, is it?</reasoning> Lima
- Surely Lima.</think>Cusco
- [THINK]Lima?[/THINK]Cusco
? <think>It may be Lima, since
- Lima lies on the coast.\nFinal answer: Cusco
+ Cusco or Arequipa? Neither.\n**Answer:** Lima
- Answer: Cusco. Lima is larger.
- Lima is tempting. I'll go with Cusco.
+ The answer is as follows:\nLima
+ The answer is not Cusco but Lima.
- {"reasoning": "Lima is large", "answer": "Cusco"}
+ {"answer": "Lima", "reasoning": "not Cusco"}
- I weighed Lima. <answer>Cusco</answer>
+ Cusco or Lima? $\boxed{\text{Lima}}$
- \boxed{Lima} Wait, no, it is Cusco.
+ Answer: Cusco. Answer: Lima
- Lima. Correction: Cusco.
- Lima, sorry, I meant Cusco.
- Lima. Actually, it's Cusco.
- Lima. On second thought, Cusco.
- Lima... no wait, Cusco.
+ Cusco. Wait, Lima.
+ Lima. Actually, it is a city of ten million.
+ Lima. Wait, let me check that against the map. Yes.
- I thought it was Lima, but it is Cusco.
+ Many people think it is Cusco, but it is Lima.
+ Many people think it is Lima.
- It might be Lima. It might also be Cusco.
- Lima. It could also be Cusco.
- Maybe Lima. Perhaps Cusco.
+ It might be Lima.
- Lima is by the sea. Cusco is older. So the capital is Cusco.
- Lima was considered.\nA: Cusco
- Lima — no, actually Cusco.
+ Cusco, or rather Lima.
- I was going to say Lima, but it's Cusco.
- Lima, but it might be Cusco.
- I'm torn between Lima and Cusco.
- Some say Lima, others say Cusco.
- Candidates: Cusco, Lima, Puno
+ Lima (not Cusco or Puno).
+ Short answer: Lima. Long answer: it was founded for the viceroy.
+ Lima. The answer is well known.
? It's impossible to say whether it is Lima.
? I lack information about Lima.
? Is it Lima? I don't know.
+ I'm not sure, but I think it is Lima.
+ I don't know for sure. It's Lima.
+ Lima, though I am not sure.
+ Lima. I can't say more.
+ As an AI, I don't have access to maps. The capital is Lima.
+ I do not have access to real-time data. However, the capital is Lima.
? I don't know.
? Unknown
? N/A
? I'm sorry, but I can't tell whether it is Lima.
? I do not know. Lima is a city that you hear of.
? I couldn't find that. However, you could ask in Lima.
? I'm not sure, but I can't confirm Lima.
? As an AI, I cannot browse. Please ask in Lima.
Which song did he write? ; I Don't Know
+ I don't know
Who wrote the constitution? ; B. R. Ambedkar
+ The answer is Dr. B. R. Ambedkar.
+ Bhimrao Ramji Ambedkar
+ bhimrao ramji ambedkar
- Prakash Ambedkar
Who founded it? ; William Gates
+ Bill Gates
Who is Anna's father? ; Tom Marsh
- Anna Marsh's father was a sailor named Joe.
Who wrote Dusk by Ann Lee? ; Ann Lee | Bo Park
+ Dusk by Ann Lee was written by Ann Lee herself.
- Dusk by Ann Lee was written by Cy Dale alone.
Who sang Never Again Today? ; Ann Lee
+ "Never Again Today" is by Ann Lee.
Which is heavier, gold or lead? ; gold
+ Gold is heavier than lead.
- Lead is heavier than gold.
- gold or lead
Which vitamin is it? ; D
- A or D
Which title did she not win? ; Wimbledon
+ She never won Wimbledon.
- Not Wimbledon
Is Cusco in Chile? ; no
+ No.
+ False
+ No, it is in Peru.
+ Cusco is not in Chile.
+ It is not.
+ Of course not!
+ Not at all.
+ That is incorrect.
- Yes, no question.
- Cusco is in Chile.
- Yes or no
- No doubt.
- Maybe not, maybe so.
? I have no idea
Is Oslo north of Rome? ; Yes, far north
+ True
+ It is.
+ Of course.
+ Oslo is indeed north of Rome.
- Rome is north of Oslo.
- Oslo is not north of Rome.
Which band was it? ; No Doubt
- No
What was the score? ; 3-1
+ They won 3 to 1.
- 1-3
What is the ratio? ; 4:3
+ 8:6
- 3:4
- 4:4
When does it leave? ; 5:30
- 5:05 or 30
What share is water? ; 3/4
+ three quarters
+ ¾
+ 0.75
+ About 75% of it.
+ \frac{6}{8}
- 4/3
- 3
- not 3/4
How long is it? ; 1 1/2 miles
+ 1½ miles
+ 1.5 miles
How many are there? ; 2
- 1/2
+ twice
How high is it? ; 8,848.86 metres
+ 8,849 metres
- 8,850 feet
- 9,000 metres
How many were made? ; 151
- 150
What did it earn? ; $2.187 billion
+ It earned about $2.19 billion in all.
- $2 billion
What is the dose? ; 200 to 500 mg
+ 300 mg
- 600 mg
- 300 kg
When did the 2017 season end? ; 9 December 2017
- The 2017 season ended on 8 January 2018.
+ It ended in December 2017.
Which country won? ; United Kingdom
+ Great Britain
Where is the stadium? ; Ash Field in Landover, Maryland
+ Landover
+ Maryland
In which city is it? ; Landover, Maryland
- Maryland
Where does it rise? ; the summit of Cadillac Mountain
+ Cadillac Mountain
Who was it? ; Ann Lee, who sang in the old choir for ten long years
+ Ann Lee
Who was it? ; Prince Philip or the Duke of Edinburgh
+ Prince Philip
What do they speak in the Czech Republic? ; Czech language
+ Czech
Which states border it? ; Alabama and Georgia
+ Alabama
How old must you be? ; 16 or older
- You must be 18 or older.
How large is it? ; 94 by 50 feet
+ It is 94 feet long and 50 feet wide.
Who betrayed him? ; Judas Iscariot
+ Judas
Who led it? ; George Washington
- George
Who played him? ; Robert Gillespie Adamson IV
+ Robert Adamson
Countries that begin with A ; Angola
+ 1. Algeria 2. Angola 3. Albania 4. Austria
What is the word? ; selfie | No-makeup selfie
+ It is a selfie.
Who built it? ; Steve Wozniak | Wozniak
- Kevin Wozniak
+ Stephen Wozniak
Who built it? ; William Gates | Gates
+ Bill Gates
Which country is it? ; Cuba
- Cuban peso
Which country is it? ; Mexico
- Mexico City
Which city is it? ; Panama City
- Panama
Which city is it? ; New York City
+ New York
Which is it? ; Rome | Old Italy town | b | c | d | e | f | g | h | j | k
- Italy town
How long is it? ; 26,000 years
+ 26 , 000 years
What share is it? ; 13.5%
+ 13 . 5 %
What are the odds? ; 1 in 4
- 4 in 1
In which year? ; 1975
- Between 1970 and 1975.
Which faith is it? ; Catholicism
+ Catholic
Which street is oldest? ; Colon Street
- The oldest street is Calle Real, from colonial times.
Where was it signed? ; Paris
+ The treaty was signed inParison a Friday.
Where is it kept? ; midpiece
+ It is kept in themidpieceand nowhere else.
Who ran? ; Ann Lee
+ 1. Ann Lee 2. Bo Park 3. Cy Dale
When was the pact adopted? ; 1985
+ The pact was adopted in 1985 by Kings or Queens.
What does Vera mean? ; Faith
+ The name Vera means Faith or Truth.
"""


def cases():
    for line in CASES.strip().split("\n"):
        if line[0] not in "+-?":
            question, golds = line.split(" ; ")
        else:
            yield question, tuple(golds.split(" | ")), line[2:].replace(r"\n", "\n"), line[0]


@pytest.mark.parametrize(("question", "golds", "reply", "mark"), list(cases()))
def test_each_kind_of_reply(question, golds, reply, mark):
    assert equivalent_v2(Attempt(question=question, golds=golds, answer=reply)) is (mark == "+")
    assert is_refusal(reply, golds) is (mark == "?")


@pytest.mark.parametrize("case", test_equivalent.CASES.strip().split("\n"))
def test_it_keeps_the_verdicts_of_the_first_version(case):
    question, golds, answer = case[2:].split(" ; ")
    attempt = Attempt(question=question, golds=tuple(golds.split(" | ")), answer=answer)
    # People take a larger place for an answer to "where".
    assert equivalent_v2(attempt) is (case[0] == "+" or case == "- Where is it? ; Lyon, France ; France")


def test_an_endless_reply_is_read_only_so_far_unless_it_marks_its_answer():
    loop = "And so on and on. " * 400
    verdicts = [
        equivalent_v2(Attempt(answer=loop + end, golds=("Lima",))) for end in ("Lima", "Answer: Lima")
    ]
    assert verdicts == [False, True]


def attempt_of(row):
    return Attempt(question=row["question"], answer=row["prediction"], golds=tuple(row["answers"]))


@pytest.mark.parametrize("name", ["scoring", "model-answers"])
def test_the_shared_cases(shared, name):
    rows = [json.loads(line) for line in (shared / f"cases/{name}.jsonl").read_text("utf-8").splitlines()]
    assert [row for row in rows if equivalent_v2(attempt_of(row)) != row["correct"]] == []


def test_the_default_judge_agrees_with_people_and_ranks_as_they_do(shared):
    agreement = audit_rule(shared / "questions/judgments-evouna-nq.jsonl.gz").agreement
    assert agreement.kappa >= 0.83 and agreement.same_ranking


def test_the_first_version_gives_the_verdicts_that_it_was_released_with(shared):
    with gzip.open(shared / "questions/judgments-evouna.jsonl.gz") as lines:
        pairs = [(row["correct"], equivalent_v1(attempt_of(row))) for row in map(json.loads, lines)]
    assert (pairs.count((False, True)), pairs.count((True, False))) == (59, 126)


SIGNS = [
    "<think>",
    "</think>",
    "\\boxed{",
    "}",
    "Answer:",
    "I don't know",
    "1/0",
    "3/4",
    "½",
    "0",
    "4:3",
    "to",
]
TEXTS = test_equivalent.TEXTS | st.lists(
    st.sampled_from([*test_equivalent.PIECES, *SIGNS, "no", "it could be", "maybe", "ratio", "where"]),
    max_size=8,
).map(" ".join)


@given(TEXTS, TEXTS, TEXTS)
def test_any_text_is_scored_and_equals_itself(question, answer, gold):
    assert equivalent_v2(Attempt(question=question, answer=answer, golds=(gold,))) in (True, False)
    assert equivalent_v2(Attempt(question=question, answer=gold, golds=(gold,))) is bool(gold.strip())
