import subprocess

from tests.playing import open_game
from tests.support import COMMAND, run


def test_a_round_through_a_pipe():
    result = run("play", "--cards", "KS 9H 7D 7C KD", input="2\nN\n S \n")
    assert result.returncode == 0
    assert "Player has 17 against a 9.\nH hit, S stand, D double:" in result.stdout
    assert "Dealer draws a king of diamonds: bust 26.\nPlayer wins $50." in result.stdout
    assert "Bankroll: $2,050" in result.stdout


def test_junk_is_asked_again_and_never_a_move():
    result = run("play", "--cards", "K 9 7 7", input="n\nhx\n\nstand up\n\x1b[2J\np\n50\n")
    assert result.stdout.count("Player has 17 against a 9.") == 7
    assert "\x1b" not in result.stdout


def test_yes_and_no_answer_an_offer():
    yes, no = (run("play", "--cards", "8 A 8 9", input=f"n\n{word}\n") for word in ("Y", "no"))
    assert "the insurance is lost" in yes.stdout and "Player declines." in no.stdout


def test_typed_bets():
    lines = "b 12.50\nbet $1,000\n30\n+\n0\n-5\n1.005\nbet NaN\nb\n5000\n"
    said = run("play", "--seed", 1, input=lines).stdout
    for words in ("Bet $12.50.", "Bet $1,000.", "Bet $30.", "whole cents", "not a number"):
        assert words in said
    assert said.count("at least $0.01") == 2
    assert said.endswith("left in the bankroll.\nBet $35. N deal, B bet, Q quit:\n")


def test_killed_in_the_middle_of_a_hand_and_resumed():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([*COMMAND, "play", "--rules", "2D H17 NINS"], **pipes) as process:
        said = []
        for line in process.stdout:
            said.append(line)
            if line.startswith("H hit"):
                break
            if "N deal" in line:
                print("n", file=process.stdin, flush=True)
        process.kill()
    resumed = run("play").stdout
    assert resumed.endswith("".join(said[-2:]))
    assert "Rules: 2D H17 NINS." in resumed
    bankroll = [line for line in said if line.startswith("Bankroll")][-1]
    with open_game() as game:
        scene = game.scene
    assert scene.spots[0].bankroll == float(bankroll.split("$")[1].replace(",", "")) * 100 - 2500
    dealt = [line for line in said if " gets " in line or " shows " in line][-3:]
    cards = [*scene.round.hand.cards, *scene.round.dealer.cards]
    assert all(card.name in "".join(dealt) and card.name in resumed for card in cards)
    assert f"Running count {scene.count().running:+g}".replace("+0", "0") in resumed


def test_quitting_says_how_the_sitting_went_apart_from_buy_ins():
    said = run("play", "--cards", "K K 6 K  K K K 7", input="2000\nn\ns\nu\nn\ns\nq\n").stdout
    assert said.endswith(
        "2 rounds played.\nPlayer lost $1,975, bought in for $2,000, and has $2,025.\n"
    )
