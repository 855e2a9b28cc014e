"""QTI 1.2, in the dialect of Canvas: a quiz for each variant.

Canvas has one answer for each item, and cannot draw several items of the same variant at random.
"""

from hashlib import sha256

from question_bank.display.html import delimited
from question_bank.exams.export import Export
from question_bank.exams.formats import automatic
from question_bank.exams.formats.archive import zipped
from question_bank.exams.formats.pages import render
from question_bank.exams.manifest import Manifest

FINEST = 4  # Canvas rounds what a student types to this many decimals


def export(manifest: Manifest) -> Export:
    essays = automatic.essays(manifest, FINEST)
    # Canvas overwrites an earlier import that has the same identifiers.
    exam_id = sha256(manifest.dumps()).hexdigest()[:12]
    quizzes = {f"quiz_{exam_id}_{n}": paper for n, paper in enumerate(manifest.papers, 1)}
    figures = {
        f"figures/{question.figure.name}.svg": question.figure.svg
        for paper in manifest.papers
        for question in paper.questions
        if question.figure
    }
    files = {
        "imsmanifest.xml": render(
            "qti_manifest.xml", _maths, exam_id=exam_id, quizzes=quizzes, figures=figures
        ),
        **figures,
    }
    for ident, paper in quizzes.items():
        files[f"{ident}/{ident}.xml"] = render(
            "qti_quiz.xml",
            _maths,
            ident=ident,
            exam=manifest,
            paper=paper,
            essays=essays,
            boxes=automatic.boxes,
            instruction=automatic.instruction,
        )
    archive = zipped({name: text.encode() for name, text in files.items()})
    notes = tuple(automatic.notes(manifest, FINEST))
    return Export({"qti.zip": archive}, tuple(essays.values()), notes)


def _maths(latex: str, displayed: bool) -> str:
    r"""Canvas finds `\(…\)` and `$$…$$`."""
    found = delimited(" ".join(latex.split()), displayed)
    return f"$${found[2:-2]}$$" if displayed else found
