"""How well a seat is skated, as far as its chances depend on that."""

from enum import IntEnum


class Skill(IntEnum):
    UNKNOWN = 0
    ORDINARY = 1  # `rival`, which also stands for a person
    LESSER_AGENT = 2  # a tactical agent that does not always take its best choice
    AGENT = 3
    SEARCHER = 4  # the agent when it looks ahead
