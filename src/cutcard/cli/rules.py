"""`cutcard rules`"""

from typing import Annotated

from typer import Argument, Option

from cutcard.cli.options import AsJson
from cutcard.cli.output import print_json
from cutcard.engine.rulebook import CHOICE_OF, RULEBOOK
from cutcard.engine.rules import Rules, choices_of
from cutcard.text.notation import PRESETS
from cutcard.text.rule_words import describe

_WORDS = {token: choice.words for token, choice in CHOICE_OF.items()}
_RANGES = {
    "decks": {"6D": "6 decks; 1D to 8D"},
    "penetration": {
        "PEN75": f"{_WORDS['PEN75']} (2D: 60%, 1D: 50%); PEN25 to PEN95",
        "CSM": _WORDS["CSM"],
    },
}


def rules(
    words: Annotated[
        list[str] | None, Argument(metavar="[RULES]", help="Rules to put in plain words.")
    ] = None,
    text: Annotated[str | None, Option("--rules", hidden=True)] = None,
    as_json: AsJson = False,
) -> None:
    """List the presets and the notation, or explain some rules."""
    if words or text is not None:
        _explain(Rules.parse(" ".join([text or "", *(words or [])]).strip()), as_json)
    else:
        _list_notation(as_json)


def _explain(rules: Rules, as_json: bool) -> None:
    if as_json:
        print_json({"rules": str(rules), "words": describe(rules)})
        return
    print(f"{rules}\n")
    for token, words in describe(rules).items():
        print(f"  {token:9} {words}")


def _list_notation(as_json: bool) -> None:
    presets = {name: str(Rules.parse(name)) for name in PRESETS}
    if as_json:
        where = {name: preset.where for name, preset in PRESETS.items()}
        print_json({"presets": presets, "where": where, "tokens": _WORDS})
        return
    print("Presets\n")
    for name, text in presets.items():
        print(f"  {name:14} {text}\n{'':17}{PRESETS[name].where}.")
    print("\nTokens, with * on the defaults\n")
    defaults = [choice.token for choice in choices_of(Rules()).values()]
    for rule in RULEBOOK:
        written = {each.token: each.words for each in rule.choices if each.token[0] != "-"}
        for token, words in _RANGES.get(rule.field, written).items():
            print(f"  {'*' if token in defaults else ' '} {token:9} {words}")
    print(
        "\nGive tokens in any order, after a preset if you like: --rules 'european 8D H17'.\n"
        "A minus sign turns off any from 5CC on: 'spanish-21 -RESCUE'."
    )
