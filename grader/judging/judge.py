"""The judge: it holds the expected outputs, and has a worker run the student's code elsewhere."""

from collections.abc import Iterable
from dataclasses import replace

from grader.cases.frozen import CaseSet
from grader.errors import GraderFault
from grader.judging.scoring import fault, mend_first, score
from grader.judging.verdict import Result, Verdict
from grader.running.worker import Worker
from grader.work.submission import Work


def judge(
    work: Work,
    worker: Worker,
    public: CaseSet,
    hidden: CaseSet | None = None,
    names: Iterable[str] | None = None,
) -> Result:
    """Score the work on the hidden cases if there are any, and else on the public ones.

    Explanations always come from public cases, run in a process that has seen no hidden input.
    """
    chosen = list(public.exercises if names is None else names)
    try:
        verdicts, uses = _verdicts(work, worker, hidden or public, chosen, public=not hidden)
        unexplained = [name for name in chosen if verdicts[name].status in ("wrong", "error")]
        if hidden and unexplained:
            shown, _ = _verdicts(work, worker, public, unexplained, public=True)
            verdicts |= {name: _explained(verdicts[name], shown[name]) for name in unexplained}
    except GraderFault as error:
        return Result.of({name: fault(public.exercises[name], str(error)) for name in chosen})
    failing = [name for name, verdict in verdicts.items() if verdict.status != "passed"]
    return Result.of(
        {
            name: mend_first(verdict, [other for other in failing if other in uses[name] - {name}])
            for name, verdict in verdicts.items()
        }
    )


def _verdicts(
    work: Work, worker: Worker, cases: CaseSet, names: list[str], *, public: bool
) -> tuple[dict[str, Verdict], dict[str, frozenset[str]]]:
    runs = worker.run(work, cases, names)
    verdicts = {name: score(cases.exercises[name], runs[name], public=public) for name in names}
    return verdicts, {name: run.uses for name, run in runs.items()}


def _explained(verdict: Verdict, shown: Verdict) -> Verdict:
    if shown.status not in ("wrong", "error"):
        return verdict
    if verdict.mistake:
        return replace(verdict, example=shown.example)
    return replace(verdict, mistake=shown.mistake, message=shown.message, example=shown.example)
