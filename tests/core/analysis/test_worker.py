import subprocess
import sys

import msgspec
import pytest

from core.analysis.action_odds import ActionOddsQuery
from core.analysis.forecast.questions import Forecast
from core.analysis.forecast.setup import FightSetup
from core.analysis.questions import SurvivalQuestion
from core.analysis.replies import Reply
from core.analysis.worker import Question, replies
from core.campaign.actions.wounds import Damage
from core.campaign.assumption import ThreatAssumption
from core.rules.blow import Attack
from tests.playing import BRANN, EXAMPLES, GOBLIN, Game

READ = msgspec.json.Decoder(Question)


def question(sheet, **attack):
    game = Game(sheet)
    return SurvivalQuestion.about(
        game[sheet["name"]], game.state.but(threat=ThreatAssumption("custom", Attack(**attack)))
    )


def test_the_worker_answers_and_ends_when_its_input_closes():
    command = [sys.executable, "-m", "core.analysis.worker"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=EXAMPLES.parents[1]) as worker:
        worker.stdin.write(msgspec.json.encode([(7, question(GOBLIN, damage=5))]) + b"\n")
        worker.stdin.flush()
        first = msgspec.json.decode(worker.stdout.readline(), type=Reply)
    assert (first.number, first.answer.dead[0]) == (7, pytest.approx(0.55))
    assert (first.final, worker.returncode) == (True, 0)


def test_a_question_that_the_rules_refuse_is_answered_with_the_cause():
    (reply,) = filter(None, replies(1, msgspec.json.encode(question(BRANN, type="acid")), READ))
    assert reply.final
    assert "acid" in reply.problem


def test_the_odds_of_a_blow_do_not_wait_behind_a_forecast():
    game = Game(BRANN | {"attacks": [{}]}, GOBLIN)
    blow = ActionOddsQuery.of(Damage(game["Brann"].id, "1d6"), game["Brann"], game.state)
    wanted = [(1, Forecast(FightSetup.at_the_table(game.state))), (2, blow)]
    command = [sys.executable, "-m", "core.analysis.worker"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=EXAMPLES.parents[1]) as worker:
        worker.stdin.write(msgspec.json.encode(wanted) + b"\n")
        worker.stdin.flush()
        first = msgspec.json.decode(worker.stdout.readline(), type=Reply)
    assert (first.number, first.problem) == (2, "")
