"""What a grader may say of a pair."""

from enum import StrEnum


class Label(StrEnum):
    DIRECTED = "a question put to this person, which only they can answer"
    RHETORICAL = "a question that expects no answer"
    QUOTE = "this person's own question, quoted back"
    TABLE_ROW = "a row of a table or list that ends in a question mark"
    ROOM_TEST = "a question put to everyone"
    CITATION = "the person is credited or cited, and the question mark belongs to something else"
    MENTION = "the person is spoken of or to, but not asked"
    NOT_A_HANDLE = "the @ belongs to an e-mail address, a URL, code or the like"
