"""The words that players and casino surveys write rules in."""

from cutcard.text.numbers import IN_WORDS

# Each meaning, and the words that have it.
_SYNONYMS = {
    "ace": "ace aces",
    "after": "after",
    "all": "all any anything",
    "blackjack": "blackjack blackjacks bj natural naturals",
    "bet": "bet bets",
    "BONUS": "bonuses",
    "card": "card cards",
    "charlie": "charlie charley cc",
    "continuous": "continuous continuously",
    "cut": "cut cutoff behind",
    "dealt": "dealt",
    "deck": "deck decks",
    "double": "double doubles doubling dbl",
    "hand": "hand hands",
    "hit": "hit hits hitting draw draws drawing",
    "hole": "hole holecard",
    "insurance": "insurance insure",
    "lose": "lose loses",
    "no": "no not non never none without cannot cant doesnt dont forbidden disallowed",
    "pay": "pay pays paying payout paid",
    "peek": "peek peeks peeking check checks",
    "pen": "pen penetration",
    "push": "push pushes",
    "resplit": "resplit resplits resplitting",
    "shuffler": "shuffler shuffle shuffling shuffled",
    "split": "split splits splitting",
    "stand": "stand stands standing stay stays",
    "surrender": "surrender surrenders surrendering sur surr",
    "tie": "tie ties",
    "time": "time times",
    "win": "win wins",
    "%": "% percent",
    ",": ", ; | / . ( ) + & and or nor with but",
}
MEANINGS = {word: meaning for meaning, words in _SYNONYMS.items() for word in words.split()}
MEANINGS |= {word: str(number) for number, word in enumerate(IN_WORDS[1:], start=1)}
MEANINGS |= {"single": "1", "tens": "10", "once": "1 time", "twice": "2 time", "17s": "17"}
# They add nothing to a rule.
FILLER = frozenset(
    "a against allowed always an are at available be can dealer dealers do does down first for "  # noqa: SIM905
    "from game get gets into is machine max maximum may must of off offered on only out pair "
    "pairs permitted pitch player players receive rule rules s shoe table the to total totals up "
    "v vs yes you : = -".split()
)
OTHER_NAMES = {
    "SD": "1D", "DD": "2D", "DOA": "DA2", "DS": "DAS", "NDS": "NDAS", "DO9": "D9", "DO10": "D10",
    "NLS": "NS", "NSR": "NS", "LSR": "LS", "ESR": "ES", "NHC": "ENHC", "NRS": "SP2",
    "DASA": "DSA", "NDSA": "-DSA", "DDR": "RESCUE", "P22": "PUSH22",
    **{f"SPL{splits}": f"SP{splits + 1}" for splits in range(4)},
}  # fmt: skip

# Phrases of meanings, each with its token. A number is filled in from the phrase.
_NUMBER = r"(\d+(?:\.\d+)?)"
PHRASES = {
    rf"{_NUMBER} (?:deck|d)": "{}D",
    rf"deck {_NUMBER}": "{}D",
    "double deck": "2D",
    "(?:hit|h) (?:soft |all )?17": "H17",
    "soft 17 hit": "H17",
    "(?:hit 16 (?:, )?)?stand (?:soft |all )?17": "S17",
    "soft 17 stand": "S17",
    r"(?:blackjack )?(?:pay )?(\d+:\d+)(?: blackjack)?(?: pay)?": "{}",
    "(?:blackjack pay|blackjack|pay) even money": "1:1",
    "double (?:all )?2(?: card)?|double all(?: card| hand)?": "DA2",
    "(?:double|d) (?:hard )?9(?: ,)?(?: 10)?(?: ,)? 11": "D9",
    "(?:double|d) (?:hard )?10(?: ,)? 11": "D10",
    "double after split": "DAS",
    "double": "DA2",
    r"(?:re)?split (\d+)(?: hand)?|(\d+) hand split": "SP{}",
    "split": "SP4",
    "resplit": "RESPLIT",
    "resplit ace|ace resplit": "RSA",
    r"resplit ace (\d+) hand": "RSA SP{}",
    r"(?:re)?split (\d+)(?: hand)?(?: ,)? except ace": "NRSA SP{}",
    "resplit , hit (?:split )?ace|hit , resplit (?:split )?ace": "RSA HSA",
    "split ace 1 time|ace split 1 time": "NRSA",
    "hit split ace|split ace hit": "HSA",
    "1 card (?:each )?(?:after )?split ace|split ace 1 card(?: each)?": "NHSA",
    "(?:late )?surrender(?: late)?": "LS",
    "(?:full )?early surrender|surrender early": "ES",
    "early surrender (?:10|except ace)|es 10": "ES10",
    "peek(?: blackjack| hole card)?|(?:american )?hole(?: card)?": "PEEK",
    "(?:european )?no hole(?: card)?": "ENHC",
    "(?:(?:european )?no hole (?:card )?(?:, )?)?(?:(?:lose )?original bet|obo)": "OBO",
    "insurance(?: pay 2:1| 2:1)?": "INS",
    rf"(?:pen )?{_NUMBER} %(?: pen| dealt)?|pen {_NUMBER}|{_NUMBER} pen": "PEN{}",
    "continuous shuffler|shuffler (?:after )?(?:every|each) (?:hand|round)": "CSM",
    r"(\d+) (?:card )?charlie": "{}CC",
    "21 win": "21WINS",
    "tie lose|(?:house )?win (?:all )?tie": "TIESLOSE",
    "spanish deck|no 10|48 card deck": "SPANISH",
    "double all number(?: card)?": "DAN",
    "double (?:after )?split ace|split ace double": "DSA",
    "hit , double split ace": "HSA DSA",
    "double rescue|rescue double|surrender after double": "RESCUE",
    "bonus (?:21|pay|hand)|21 bonus": "BONUS",
    "free double , (?:free )?split|free split , (?:free )?double": "FREE",
    "push 22|22 push": "PUSH22",
    "spanish 21": "spanish-21",
    "free bet|freebet": "free-bet",
    "vegas strip|vegasstrip|las vegas strip": "vegas-strip",
    "atlantic city|atlanticcity": "atlantic-city",
    "low limits?|lowlimit": "low-limit",
    "5 card|fivecard": "five-card",
}
# What "no" makes of each.
OPPOSITES = {
    "H17": "S17", "S17": "H17", "DA2": "ND", "DAS": "NDAS", "SP4": "SP1", "RESPLIT": "SP2",
    "RSA": "NRSA", "HSA": "NHSA", "LS": "NS", "ES": "NS", "PEEK": "NOPEEK", "INS": "NINS",
    **{token: f"-{token}" for token in ("DAN", "DSA", "RESCUE", "BONUS", "PUSH22")},
}  # fmt: skip

# Rules and games that exist, and that Cutcard lacks.
UNSUPPORTED = {
    r"pontoon|(?:blackjack )?switch|double[ -]exposure|super ?fun|zappit"
    r"|double attack|burn 20":
        "that game",
    r"ls ?10|lsa|esa|surrender after (?!doubl)\w+|surrender any ?time":
        "that kind of surrender",
    r"da3|da|d3|d7|d8|do8|d11|double (?:down )?(?:on )?(?:3|three|8|11)":
        "that kind of doubling",
    r"re-?doubl\w*|double double":
        "redoubling",
    r"(?:players?|you) wins? (?:all |on )?ties|(?:dealer|house) loses (?:all |on )?ties"
    r"|dealer'?s? 21 wins":
        "that way of settling ties",
    r"insurance (?:pays? )?(?!2\D+1\b)\d+ ?(?::|/|to) ?\d":
        "any price for insurance but 2:1",
    r"no (?:surrender (?:vs?\.?|against|on) (?:an )?aces?|split(?:ting)? (?:of )?aces)"
    r"|peeks? (?:only )?(?:on|under|for) (?:an )?aces?(?! (?:and|or))":
        "that exception for aces",
    r"obbo|bb ?\+ ?1":
        "losing busted bets beside the original",
    r"super ?bonus|jackpot|envy(?: bonus)?":
        "a fixed jackpot",
    r"777|678|7-7-7|6-7-8|suited":
        "one bonus without the rest of BONUS",
    r"nm|nmse|(?:no )?mid-? ?shoe":
        "a limit on joining mid-shoe",
    r"unlimited|infinite":
        "an unlimited number of decks or splits",
}  # fmt: skip

# Other ways to spell a phrase, put right in this order before it is cut into words.
RESPELLINGS = {
    r"\bre[ -]split": "resplit",
    r"\bw/o\b": "without",
    r"\bno(das|rsa|hsa|ls|surr\w*)\b": r"no \1",
    r"\bmax(?:imum)?(?: of)? (?:5|five) cards?\b": "max5",
    r"\b(9|10)/(?=1[01]\b)": r"\1,",
    r"(?<![\w.])(\d),(\d)(?=/)": r"\1.\2",
    r"(?<![\w.-])(3|6|7)-(2|5)(?![\w-])": r"\1:\2",
    r"(?<![\w.])(\d+) ?(?:-?to-?| to |:) ?(\d)\b": r"\1:\2",
    rf"(?<![\w.:]){_NUMBER} ?(?:/|out of|of) ?(\d)(?![\w:/])": r"\1/\2",
    r"\b(bj|blackjack)(?=\d)": r"\1 ",
    # A form's answer ends its rule.
    r"[:=] ?no\b(?= ?(?:$|[,;|./])|[^:=,;|]*[a-z]\d* ?[:=](?!\d\b))": " no ;",
    r"[:=] ?yes\b": " ;",
}
