"""Papers and solutions as pages that need no other file, script or network."""

from question_bank.display.html import mathml
from question_bank.exams.export import Export
from question_bank.exams.formats.pages import render
from question_bank.exams.manifest import Manifest


def export(manifest: Manifest) -> Export:
    return Export(
        {
            f"{name}-{paper.id}.html": render(
                "exam.html", mathml, exam=manifest, paper=paper, solutions=name == "solutions"
            ).encode()
            for paper in manifest.papers
            for name in ("paper", "solutions")
        }
    )
