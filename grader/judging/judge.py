"""The judge: it holds the expected outputs, and has a worker run the student's code elsewhere."""

from collections.abc import Iterable
from dataclasses import replace

from grader.cases.frozen import CaseSet
from grader.errors import GraderFault
from grader.judging.diagnosis import illustration
from grader.judging.scoring import fault, mend_first, score
from grader.judging.verdict import Result, Verdict
from grader.running.calls import Run
from grader.running.job import Job
from grader.running.worker import Runner
from grader.work.submission import Work


def judge(
    work: Work,
    worker: Runner,
    public: CaseSet,
    hidden: CaseSet | None = None,
    names: Iterable[str] | None = None,
    is_hurried: bool = False,
) -> Result:
    """Score the work on the hidden cases if there are any, and else on the public ones.

    Examples always come from public cases: as frozen for a known mistake, or else as run in a
    process that has seen no hidden input.
    With `is_hurried`, slow work raises `Overdue` and other work gets its usual result.
    """

    def judged(cases: CaseSet, names: list[str]) -> tuple[dict[str, Verdict], dict[str, Run]]:
        runs = worker.run(Job.of(work, cases, names, is_hurried))
        return {n: score(cases.exercises[n], runs[n], public=cases is public) for n in names}, runs

    chosen = list(public.exercises if names is None else names)
    try:
        verdicts, runs = judged(hidden or public, chosen)
        for name, verdict in verdicts.items():
            if hidden and verdict.mistake and verdict.status == "wrong":
                example = illustration(public.exercises[name], verdict.mistake)
                verdicts[name] = replace(verdict, example=example)
        unexplained = [
            name for name, v in verdicts.items() if v.status in ("wrong", "error") and not v.example
        ]
        if hidden and unexplained:
            shown, _ = judged(public, unexplained)
            verdicts |= {name: _explained(verdicts[name], shown[name]) for name in unexplained}
    except GraderFault as error:
        return Result.of({name: fault(public.exercises[name], str(error)) for name in chosen})
    failing = [name for name, verdict in verdicts.items() if verdict.status != "passed"]
    return Result.of(
        {
            name: mend_first(verdict, [n for n in failing if n != name and n in runs[name].uses])
            for name, verdict in verdicts.items()
        }
    )


def _explained(verdict: Verdict, shown: Verdict) -> Verdict:
    if shown.status not in ("wrong", "error"):
        return verdict
    if verdict.mistake:
        return replace(verdict, example=shown.example)
    return replace(verdict, mistake=shown.mistake, message=shown.message, example=shown.example)
