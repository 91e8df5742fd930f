"""Turns answers into labelled lineups, by the engine's own reading of them."""

from typing import NamedTuple

from hansel_extractor.local.claims import read_claims
from hansel_extractor.local.claims.layout import statements
from hansel_extractor.local.claims.task import Task
from hansel_extractor.local.support.case import Case
from hansel_extractor.local.support.rules.derivation import derive
from hansel_extractor.local.support.rules.ruling import Ruling
from hansel_extractor.local.support.search.witness import Witness
from hansel_extractor.local.support.tying.ties import Ties
from hansel_extractor.local.support.weighing.lineup import Lineup
from hansel_extractor.local.support.weighing.network import Inputs
from hansel_extractor.local.support.weighing.pool import pool_of
from hansel_extractor.local.text.index import TextIndex
from training.answers import runs_in


class Example(NamedTuple):
    inputs: Inputs
    is_false: bool


def examples_in(file):
    return [example for run in runs_in(file) for example in _examples_of(run)]


def _examples_of(run):
    """Each fact of a true answer, and the edited fact of a false one, if a page has it."""
    witness = Witness(run.trajectory, TextIndex(run.trajectory))
    for answer in run.answers:
        task = Task(answer.task)
        case = Case(read_claims(statements(answer.text), task), task, witness)
        pool = pool_of(case)
        facts = [(fact, claim) for claim in case.claims for fact in claim.new_facts if fact.kind != "url"]
        shown = {fact: Ruling(fact, "supported" if case.mentions(fact) else "unsupported") for fact, _ in facts}
        for fact, claim in facts:
            start, end = (edge - claim.statement.start for edge in answer.edit)
            if answer.kind == "good":
                # A sum or a count is on a page only by chance.
                is_wanted = not (fact.value and fact.value.digits <= 2 and derive(fact, claim, shown, case))
            else:
                is_wanted = fact.start < end and start < fact.end and fact.text not in answer.replaced.split()
            if is_wanted and pool and (lineup := Lineup(Ties(fact, claim, case), pool)).own:
                yield Example(lineup.inputs(), answer.kind != "good")
