import subprocess
import sys

import msgspec
import pytest

from core.analysis.questions import SurvivalQuestion
from core.analysis.replies import Reply
from core.analysis.worker import Question, replies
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
