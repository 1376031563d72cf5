"""The closed classes of words that rewriting tells apart."""

from antecede.english.words import DETERMINERS, wordset

SUBJECTS = wordset("i we he she they")
POSSESSIVE_DETERMINERS = wordset("my our your his her its their")
POSSESSIVES = (POSSESSIVE_DETERMINERS - {"her"}) | wordset("mine ours yours hers theirs")
FIRST_AND_SECOND = wordset("i me my mine we us our ours you your yours")
THIRD = wordset("he him his she her hers it its they them their theirs 'em")
PERSONAL = FIRST_AND_SECOND | THIRD
SINGULAR = wordset("he him his himself she her hers herself it its itself i me my mine myself")
NAMELESS = wordset(
    "someone somebody something anyone anybody anything everyone everybody everything nobody "
    "nothing none whoever whatever who whom whose which what there here"
)
QUANTIFIERS = wordset("some any each every no another either neither both all many several most")
NUMBERS = wordset(
    "one two three four five six seven eight nine ten eleven twelve fifteen twenty thirty forty "
    "fifty hundred thousand million"
)
OPENERS = DETERMINERS | POSSESSIVE_DETERMINERS | QUANTIFIERS
PREPOSITIONS = wordset(
    "about above across after against along among around as at before behind below beneath beside "
    "between beyond by despite during for from in inside into like near of off on onto out outside "
    "over since than through throughout to toward towards under until up upon with within without"
)
CONJUNCTIONS = wordset("and or but nor")
SUBORDINATORS = wordset("that if because although though while whether unless whereas")
QUESTION_WORDS = wordset("what where when why how who whom whose which")
MODALS = wordset("will would shall should can could may might must ought ca wo sha 'll 'd")
NEGATIONS = wordset("not n't nt")
ADVERBS = NEGATIONS | wordset(
    "again almost alone already also always anyway away ever even here however instead just later "
    "maybe never now often once perhaps quite rather seldom so sometimes soon still then there "
    "therefore thus today together tomorrow tonight too twice very yesterday yet um uh"
)
COPULAS = wordset("am is are was were be been being 'm 're become becomes became remains remained")
# Auxiliaries that change after a third-person singular subject.
SINGULAR_AUXILIARIES = {"am": "is", "are": "is", "were": "was", "have": "has", "do": "does"}
AUXILIARIES = MODALS | {*SINGULAR_AUXILIARIES, *SINGULAR_AUXILIARIES.values(), "had", "did"}
PAST_ONLY = wordset(
    "ate became began bit blew broke came chose did drank drew drove fell flew forgave forgot "
    "froze gave grew hid knew ran rang rode rose sang sank saw shook spoke stole swam swore threw "
    "took tore was went were withdrew woke wore wrote"
)
PAST_AND_PARTICIPLE = wordset(
    "bent bought brought built caught cost cut dealt dug fed felt fled fought found got had heard "
    "held hit hung hurt kept laid led left lent let lit lost made meant met paid put quit read "
    "said sat sent set shot shut slept sold sought spent split spread stood struck stuck taught "
    "thought told understood won"
)
PARTICIPLE_ONLY = wordset(
    "beaten been begun bitten blown born broken chosen done drawn driven eaten fallen flown "
    "forgiven forgotten frozen given gone gotten grown hidden known ridden risen seen shaken shown "
    "spoken stolen sung sworn taken thrown torn withdrawn woken worn written"
)
UNMARKED_PLURALS = wordset("people police men women children cattle teeth feet mice geese folk")
