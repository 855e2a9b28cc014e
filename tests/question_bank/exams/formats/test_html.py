import pytest

from question_bank.display.html import MATHS_CSS, mathml, typeset
from question_bank.exams.export import export
from tests.question_bank.exams.formats.printed import RAW_LATEX, TITLE


def test_every_template_fits_on_the_page(whole_manifest, page):
    page.set_viewport_size({"width": 800, "height": 600})
    files = export(whole_manifest, "html").files
    for name in ("paper", "solutions"):
        page.set_content(files[f"{name}-{whole_manifest.papers[0].id}.html"].decode())
        assert not RAW_LATEX.findall(page.inner_text("body"))
        assert page.locator(".bad-maths, script, link").count() == 0
        assert page.locator("article").count() == len(whole_manifest.batches)
        assert page.evaluate("[...document.images].every(image => image.naturalWidth)")
        assert page.evaluate("document.documentElement.scrollWidth") <= 800
        wide = "all => all.filter(p => p.scrollWidth > p.clientWidth + 2).map(p => p.innerText)"
        assert page.locator("p").evaluate_all(wide) == []


def test_a_title_stays_text_on_the_page(manifest_of, page):
    paper, *_ = export(manifest_of("shapley", title=TITLE), "html").files.values()
    page.set_content(paper.decode())
    assert page.inner_text("h1") == TITLE
    assert "Key" not in page.content()


def test_aligned_rows_meet_at_their_signs(page):
    html = typeset(r"$$\begin{aligned} a + b + c &= 1 \\ d &= 2 + 3 + 4 \end{aligned}$$", mathml)
    page.set_content(f"<!doctype html><style>{MATHS_CSS}</style>{html}")
    for cell, edge in (("first", "right"), ("last", "left")):
        ends = page.locator(f"mtd:{cell}-child > :{'last' if cell == 'first' else 'first'}-child")
        upper, lower = ends.evaluate_all(f"all => all.map(e => e.getBoundingClientRect().{edge})")
        assert upper == pytest.approx(lower, abs=1)
