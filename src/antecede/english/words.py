"""Closed lists of English words."""

from __future__ import annotations

import unicodedata
from enum import IntEnum


def wordset(words: str) -> frozenset[str]:
    return frozenset(words.split())


class Pronoun(IntEnum):
    """The pronouns that can stand for one another. Trained models depend on these numbers."""

    NONE = 0
    ME = 1
    WE = 2
    YOU = 3
    HE = 4
    SHE = 5
    IT = 6
    THEY = 7
    THIS = 8


PRONOUNS = {
    word: pronoun
    for pronoun, words in {
        Pronoun.ME: "i me my mine myself",
        Pronoun.WE: "we us our ours ourselves",
        Pronoun.YOU: "you your yours yourself yourselves thou thee thy thine thyself ye ya",
        Pronoun.HE: "he him his himself",
        Pronoun.SHE: "she her hers herself",
        Pronoun.IT: "it its itself",
        Pronoun.THEY: "they them their theirs themselves themself 'em",
        Pronoun.THIS: "this that these those",
    }.items()
    for word in words.split()
}
THIRD_PERSON = (Pronoun.HE, Pronoun.SHE, Pronoun.IT, Pronoun.THEY)
DETERMINERS = wordset("the a an this that these those")
MASCULINE_TITLES = wordset("mr mister sir lord master king prince duke uncle father brother herr")
FEMININE_TITLES = wordset(
    "mrs ms miss madam madame mme lady dame queen princess duchess aunt mother sister frau"
)
SHORT_TITLES = wordset(
    "mr mrs ms mx mme messrs dr prof rev fr st hon gov sen rep pres gen col maj capt lt sgt cpl "
    "adm cmdr det insp supt"
)
TITLES = (
    MASCULINE_TITLES
    | FEMININE_TITLES
    | SHORT_TITLES
    | wordset(
        "doctor professor reverend president governor senator judge justice general colonel major "
        "captain lieutenant sergeant admiral detective inspector officer nurse chair chairman"
    )
)
NAME_PARTICLES = wordset("van von der den de del da di du bin ibn al el la le ap")
SPEECH_VERBS = wordset(
    "say says said saying ask asks asked tell tells told reply replies replied answer answers "
    "answered add adds added cry cries cried shout shouts shouted whisper whispers whispered "
    "mutter mutters muttered murmured exclaimed continued explains explained remarked observed "
    "called yelled snapped insisted admitted wrote writes warned promised repeated demanded "
    "declared announced recalled recalls stated states responded sighed laughed begged inquired"
)

_PLAIN = str.maketrans(
    {"“": '"', "”": '"', "„": '"', "«": '"', "»": '"', "‘": "'", "’": "'", "\xad": None}
    | dict.fromkeys(map(chr, range(0xD800, 0xE000)), "\ufffd")
)
_TREEBANK = {"``": '"', "''": '"', "`": "'", "-LRB-": "(", "-RRB-": ")", "/.": ".", "/?": "?"}


def plain(word: str) -> str:
    """One spelling for the ways of typing a word. Only the model sees it, never the user."""
    if not word.isascii():
        word = unicodedata.normalize("NFKC", word.translate(_PLAIN)) or word
    return _TREEBANK.get(word, word)


def pronoun_of(word: str) -> Pronoun:
    if word in ("US", "IT"):
        return Pronoun.NONE
    return PRONOUNS.get(word.lower(), Pronoun.NONE)
