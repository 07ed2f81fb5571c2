from random import Random

import pytest

from cutcard import CutcardError, Rules
from cutcard.engine.rulebook import CHOICE_OF, RULEBOOK
from cutcard.text.rule_names import short_name
from tests.support import random_rules, rows


@pytest.mark.parametrize(
    ("preset", "tokens"),
    [
        ("classic", "6D S17 3:2 DA2 DAS SP4 NRSA NHSA NS PEEK INS PEN75"),
        ("simple", "1D S17 3:2 ND DAS SP1 NRSA NHSA NS NOPEEK NINS CSM PLAYOUT"),
        ("five-card", "1D S17 1:1 ND DAS SP1 NRSA NHSA NS ENHC NINS CSM MAX5 21WINS TIESLOSE"),
        ("vegas-strip", "6D S17 3:2 DA2 DAS SP4 RSA NHSA LS PEEK INS PEN75"),
        ("downtown", "2D H17 3:2 DA2 DAS SP4 NRSA NHSA NS PEEK INS PEN65"),
        ("atlantic-city", "8D S17 3:2 DA2 DAS SP4 NRSA NHSA LS PEEK INS PEN75"),
        ("european", "6D S17 3:2 D9 DAS SP2 NRSA NHSA NS ENHC INS PEN75"),
    ],
)
def test_presets(preset, tokens):
    assert str(Rules.parse(preset)) == tokens


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("", "classic"),
        ("h17,ls;  2 decks", "2D H17 LS"),
        ("8-deck 6 to 5 80%", "8D 6:5 PEN80"),
        ("SD 7/5 doa", "1D 7:5"),
        ("two decks, BJ pays 6:5", "2D 6:5"),
        ("dd", "2D"),
        ("Vegas Strip", "LS RSA"),
        ("european 8D", "8D D9 SP2 ENHC"),
        ("five-card -TIESLOSE −MAX5", "1D 1:1 ND SP1 ENHC NINS 21WINS CSM"),
        ("SP1 DAS H17 H17", "SP1 H17"),
    ],
)
def test_other_spellings(typed, meant):
    assert Rules.parse(typed) == Rules.parse(meant)


def test_any_rules_print_and_parse_back():
    rng = Random(1)
    for _ in range(1000):
        rules = random_rules(rng)
        assert Rules.parse(str(rules)) == Rules.parse(short_name(rules)) == rules


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("H18", "'H18' is not a rule. Did you mean H17"),
        ("6 decks, late surrender, $15-$1000", "Give the table's limits separately"),
        ("H17 $25 min", "Give the table's limits separately"),
        ("9D", "not supported. Choose 1D to 8D"),
        ("PEN99", "not supported. Choose PEN25 to PEN95"),
        ("pen 6/5", "not"),
        ("1.5/6", "could be the decks dealt or those cut off"),
        ("surender", "mean surrender"),
        ("eurpoean", "mean european"),
        ("-DAS", "mean NDAS"),
        ("S17 H17", "S17 and H17 contradict"),
        ("CSM 75%", "CSM and PEN75 contradict"),
        ("5CC -5CC", "contradict"),
        ("simple european", "both presets"),
        ("6D " * 400, "1,000 characters"),
        (None, "Rules are text"),
    ],
)
def test_bad_rules_are_named(typed, message):
    with pytest.raises(CutcardError, match=message):
        Rules.parse(typed)


def test_fields_are_checked_as_well():
    assert Rules(surrender="ES").surrender.is_early
    with pytest.raises(CutcardError, match="decks"):
        Rules(decks=9)


def test_every_token_has_words():
    assert [rule.field for rule in RULEBOOK] == list(vars(Rules()))
    assert len(CHOICE_OF) == sum(len(rule.choices) for rule in RULEBOOK)
    assert all(rule.label and choice.words for rule in RULEBOOK for choice in rule.choices)


@pytest.mark.parametrize(
    ("words", "tokens"),
    [
        ("6 decks, dealer hits soft 17, late surrender", "6D H17 LS"),
        (
            "downtown, stand on all 17s, no double after split, resplit aces",
            "downtown S17 NDAS RSA",
        ),
        ("european; double any two cards; Early Surrender; hit split aces", "european DA2 ES HSA"),
        ("vegas-strip, no surrender, no RSA, double after splitting", "classic"),
    ],
)
def test_the_usual_rules_in_words(words, tokens):
    assert Rules.parse(words) == Rules.parse(tokens)


TYPED = [(row["typed"], row["means"]) for row in rows("typed_rules.csv")] + [
    ("Single deck, BJ pays 6 to 5, dealer must hit soft 17", "1D 6:5 H17"),
    ("double deck | 1.5/2 | d10 | nds", "2D PEN75 D10 NDAS"),
    ("8 decks, 2 decks cut off, no re-splitting", "8D PEN75 SP2"),
    ("Double after split: no; Surrender: yes", "NDAS LS"),
    ("double on 10 or 11 only, one card to split aces", "D10"),
    ("early surrender against 10, original bets only", "ES10 OBO"),
    ("continuous shuffling machine, five card charlie", "CSM 5CC"),
    ("split twice. Aces may be resplit", "SP3 RSA"),
    ("dealer doesn't peek, 3/2", "NOPEEK"),
    ("blackjack 8 decks", "8D"),
    ("double deck blackjack", "2D"),
    ("no DAS or surrender", "NDAS NS"),
    ("no resplit or hit split aces", "NRSA NHSA"),
    ("resplit and hit split aces", "RSA HSA"),
    ("DAS: no RSA: yes", "NDAS RSA"),
    ("H17: yes DAS: no LS: yes", "H17 NDAS LS"),
    ("Rules: no DAS", "NDAS"),
    ("max 5 cards", "MAX5"),
    ("2D 3/4", "2D PEN75"),
    ("Blackjack pays 3-2. Dealer must draw to 16 and stand on all 17s", "classic"),
    ("resplit aces to 3 hands", "RSA SP3"),
    ("resplit to 3 hands except aces", "SP3"),
    ("no hole card, original bets only", "OBO"),
    ("double 10/11, w/o DAS, 25% cut off", "D10 NDAS PEN75"),
    ("double deck pitch, noDAS, double 9/10/11, 26 cards cut off", "2D NDAS D9 PEN75"),
    ("4,5/6, insurance pays 2 to 1", "6D PEN75"),
    ("no DAS, RSA or LS", "refused"),
    ("DAS and surrender not allowed", "refused"),
    ("Splits: no resplit aces", "refused"),
    ("Surrender no DAS yes", "refused"),
    ("player wins ties", "refused"),
    ("insurance pays 3:2", "refused"),
    ("blackjack pays", "refused"),
    ("Free Bet Blackjack, 8 decks", "free-bet 8D"),
    ("freebet, dealer stands on soft 17", "free-bet S17"),
    ("Spanish21, no rescue", "spanish-21 -RESCUE"),
    ("spanish 21wins", "SPANISH 21WINS"),
    ("dealer 22 pushes", "PUSH22"),
    ("double on any number of cards, double down rescue", "DAN RESCUE"),
    ("hit split aces, double split aces", "HSA DSA"),
    ("spanish-21", "6D H17 SPANISH DAN RSA HSA DSA LS RESCUE 21WINS BONUS"),
    ("free-bet", "6D H17 RSA FREE PUSH22"),
    ("spanish-21 NHSA", "refused"),
    ("free-bet RESCUE", "refused"),
    ("double on 8", "refused"),
    ("7:6", "refused"),
]


@pytest.mark.parametrize(("typed", "means"), TYPED)
def test_rules_as_players_and_surveys_write_them(typed, means):
    if not means.startswith("refused"):
        assert Rules.parse(typed) == Rules.parse(means)
        return
    with pytest.raises(CutcardError) as refusal:
        Rules.parse(typed)
    assert "Did you mean" not in str(refusal.value)


@pytest.mark.parametrize(
    "typed",
    ["LS10", "pontoon", "spanish 21, redoubling", "super bonus", "Double Exposure", "switch"],
)
def test_a_known_rule_that_is_lacking_is_called_unsupported(typed):
    with pytest.raises(CutcardError, match="is not supported"):
        Rules.parse(typed)
