"""The kinds of file and of pipeline that the command can name. It imports this before it needs spaCy."""

from enum import Enum


class Format(str, Enum):
    CONLLU = "conllu"
    SADILAR = "sadilar"
    UKWABELANA = "ukwabelana"
    WORD_LIST = "word-list"
    WORD_TAG = "word-tag"
    COLUMNS = "columns"
    SIGMORPHON = "sigmorphon"
    TIERS = "tiers"
    FLEXTEXT = "flextext"
    ELAN = "elan"
    CLDF = "cldf"
    LATEX = "latex"
    #: Running text with its marks, which is its own gold.
    TEXT = "text"


class Task(str, Enum):
    RESTORER = "restorer"
    TAGGER = "tagger"
    SEGMENTER = "segmenter"
    CASE = "case"
    EAGLES = "eagles"
    LEMMATIZER = "lemmatizer"
    ENTITIES = "entities"
