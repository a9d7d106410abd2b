"""Question sets: local tables, Parquet files and data sets on the Hugging Face hub."""

from onefact.harness.questions.question import GoldKey, Question
from onefact.harness.questions.question_set import QuestionSet

__all__ = ["GoldKey", "Question", "QuestionSet"]
