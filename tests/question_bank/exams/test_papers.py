"""Every template as PDF and as HTML."""

import json
import re
import unicodedata
from xml.etree import ElementTree

import msgspec
import pypdfium2
import pytest
import typst

from question_bank import QuestionError, mark
from question_bank.arithmetic.values import arranged
from question_bank.display import symbols
from question_bank.display.html import MATHS_CSS, mathml, to_html, typeset
from question_bank.exams.export import export
from question_bank.exams.formats import pdf

RAW_LATEX = re.compile(r"\\[a-zA-Z(\[]|\$|[_^]\{")
MARGIN = 20 / 25.4 * 72  # 2 mm short of the real one, for hanging punctuation
TITLE = r"<b>#x</b> *$1$* & \alpha"
ALLOWED = [
    *(f"a {name} b" for name in symbols.ORDINARY | symbols.INFIX | symbols.OPERATORS),
    *(f"a {name} b" for name in symbols.SPACES),
    *(f"{name}{{N}}" for name in symbols.ACCENTS | symbols.FONTS),
    r"\bigl(\sqrt{2}\bigr) \binom{n}{2} \text{ if } \operatorname{tr}",
    r"\begin{aligned} a &= b \\ &= c \end{aligned}",
    r"\begin{cases} 1 & x < 0 \\ 2 & x > 0 \end{cases} \begin{bmatrix} 1 & 2 \end{bmatrix}",
]


def pages(content):
    return [page.get_textpage() for page in pypdfium2.PdfDocument(content)]


def text_of(content):
    return " ".join(" ".join(page.get_text_range() for page in pages(content)).split())


def test_every_template_fits_on_paper(whole_manifest):
    """A missing glyph would fail the export."""
    [paper] = whole_manifest.papers
    files = export(whole_manifest, "pdf").files
    for name in ("paper", "solutions"):
        all_pages = pages(files[f"{name}-{paper.id}.pdf"])
        texts = [page.get_text_range() for page in all_pages]
        for number, (page, text) in enumerate(zip(all_pages, texts, strict=True), 1):
            assert f"{paper.id} Page {number} of {len(texts)}" in text
            assert not RAW_LATEX.search(text), text
            width, height = page.page.get_size()
            beyond = [
                page.get_text_bounded(0, 0, MARGIN, height),
                page.get_text_bounded(width - MARGIN, 0, width, height),
                page.get_text_bounded(0, 0.85 * MARGIN, width, MARGIN),
            ]
            assert not "".join(beyond).strip(), text
        numbers = re.findall(r"Question (\d+\.\d+)", " ".join(texts))
        assert numbers == [question.number for question in paper.questions]


def outline(element):
    """A formula's letters, digits and signs, and how they nest."""
    inner = [outline(child) for child in element]
    if element.tag in ("mfrac", "msqrt", "mtr"):
        return f"{element.tag}<{('|' if element.tag == 'mfrac' else '').join(inner)}>"
    if element.tag in ("msup", "mover", "msub", "munder", "msubsup", "munderover"):
        places = "^" if element.tag in ("msup", "mover") else "_^"
        return inner[0] + "".join(f"{p}<{s}>" for p, s in zip(places, inner[1:], strict=False) if s)
    text = unicodedata.normalize("NFKC", element.text or "").replace("−", "-")
    return "".join(re.findall(r"[^\W_ˆ]|[-+=()\[\],/<>≤≥≈!]|\.(?=\d)", text) + inner)


@pytest.mark.filterwarnings("ignore::typst.TypstWarning")
def test_the_pdf_and_the_page_read_every_formula_alike(whole_manifest):
    """Two independent converters must agree, since either could change a key in silence."""
    formulas = dict.fromkeys([*ALLOWED, r"\frac{3}{\frac{1}{2}} \frac{1}{2}^2"], "")
    pdf._with_prose(
        msgspec.to_builtins(whole_manifest.papers),
        lambda text: typeset(text, lambda latex, _: formulas.setdefault(latex, "")),
    )
    markup = pdf._to_typst([f"$${latex}$$" for latex in formulas])
    source = b"""#for m in json(bytes(sys.inputs.all)) {
        eval(m, mode: "markup", scope: (sect: sym.inter))
    }"""
    html = typst.compile(source, format="html", sys_inputs={"all": json.dumps(markup)}).decode()
    for latex, printed in zip(formulas, re.findall("<math.*?</math>", html, re.S), strict=True):
        shown = re.sub("&(nbsp|af|ApplyFunction);", "", mathml(latex, True))
        assert "bad-maths" not in shown
        assert outline(ElementTree.fromstring(printed)) == outline(ElementTree.fromstring(shown))


def test_a_paper_has_a_cover_and_gives_nothing_away(manifest_of):
    manifest = manifest_of("shapley", "bayes_choice", title=TITLE, instructions="= _No_ notes")
    paper, solutions = map(text_of, pdf.export(manifest).files.values())
    for expected in (TITLE, "= _No_ notes", "Name", "Student number", "Total 12"):
        assert expected in paper
    for secret in ("Key", "seed", "Typical mistake", "The answer is"):
        assert secret in solutions
        assert secret not in paper


def test_a_sign_that_no_font_has_is_refused(manifest_of):
    with pytest.raises(QuestionError, match="Cannot typeset"):
        export(manifest_of("bayes_choice", title="Exam \U000e0fff\u0378"), "pdf")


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
    html = to_html(r"$$\begin{aligned} a + b + c &= 1 \\ d &= 2 + 3 + 4 \end{aligned}$$")
    page.set_content(f"<!doctype html><style>{MATHS_CSS}</style>{html}")
    for cell, edge in (("first", "right"), ("last", "left")):
        ends = page.locator(f"mtd:{cell}-child > :{'last' if cell == 'first' else 'first'}-child")
        upper, lower = ends.evaluate_all(f"all => all.map(e => e.getBoundingClientRect().{edge})")
        assert upper == pytest.approx(lower, abs=1)


@pytest.mark.parametrize(
    "markdown",
    [
        "<script>a</script> <img src=x>",
        r"$\text{<script>}$ $\nonsense{<img>}$",
        "[a](javascript:b) ![a](b) <http://a.example>",
    ],
)
def test_markup_in_markdown_stays_text(markdown):
    assert not re.search("<(script|img|a)", to_html(markdown))


def test_maths_is_found_in_tables_but_not_in_code():
    html = to_html("| $|x|$ | `$y$` |\n|-|-|\n| $a*b$ | $c*d$ |")
    assert (html.count("<math"), html.count("<td"), html.count("<code>$y$")) == (3, 2, 1)


def test_the_decimals_in_every_printed_key_earn_full_marks(whole_bank, whole_manifest):
    questions = whole_manifest.papers[0].questions
    for variant, question in zip(whole_bank.questions, questions, strict=True):
        for part in question.parts:
            if part.numbers and part.numbers.decimals is not None:
                entries = re.findall(r"-?[\d.]+", re.split(r"=|\\approx", part.answer)[-1])
                typed = arranged(entries, part.numbers.shape)
                assert mark(variant, {part.id: typed})[part.id].status == "right", variant.name
