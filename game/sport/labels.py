"""Recognises one round, heat or event under the different labels that sheets give it."""

import re
from functools import lru_cache

_ROUND_NAMES = {
    r"(?:quarter|quarts?de|viertel|kwart|quartidi)finale?|qf|14(?:de)?(?:finale?)?": "quarterfinal",
    r"(?:semi|demi|halb|halve)(?:final[ei]?)?|sf|12(?:de)?(?:finale?)?": "semifinal",
    r"finale?([ab]?)|([ab])finale?": r"final\1\2",
    r"serie|série|vorlauf|vorläufe|batterie": "heat",
}


@lru_cache(maxsize=5000)
def label_key(label: str) -> str:
    """Returns one key for Semi-finals and semifinal, and for Heat 2 and 2."""
    key = re.sub(r"[\W_]+", "", label.casefold())
    return re.sub(r"^(?:heat|race)(?=\d)|(?<=[a-z]{3})s(?![a-z])", "", key)


@lru_cache(maxsize=1000)
def round_key(name: str) -> str:
    """Returns one key for Final A and A final, and for Semi-finals, SF and Demi-finales."""
    key = label_key(name)
    found = (m.expand(to) for ways, to in _ROUND_NAMES.items() if (m := re.fullmatch(ways, key)))
    return next(found, key)


@lru_cache(maxsize=1000)
def event_key(event: str) -> str:
    """Returns what an event says beyond the distance and the sex, such as the 2 of 500 m (2)."""
    words = r"\d[ ,.]?\d{2,3} ?(?:met\w+|m)?|\b(?:men|women|ladies|boys|girls)(?:'s)?\b"
    return label_key(re.sub(words, "", event.casefold()))
