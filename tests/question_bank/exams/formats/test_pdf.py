"""Every template as PDF."""

import json
import re
import unicodedata
from xml.etree import ElementTree

import msgspec
import pypdfium2
import pytest
import typst

from question_bank import QuestionError
from question_bank.display import symbols
from question_bank.display.html import mathml, typeset
from question_bank.exams.export import export
from question_bank.exams.formats import pdf
from question_bank.model.latex import table
from tests.question_bank.exams.formats.printed import RAW_LATEX, TITLE

MARGIN = 20 / 25.4 * 72  # 2 mm short of the real one, for hanging punctuation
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


@pytest.mark.parametrize(("columns", "terms"), [(3, 12), (8, 3), (9, 3), (25, 1)])
def test_a_wide_table_stays_within_the_margins(manifest_of, columns, terms):
    manifest = manifest_of("bayes_choice")
    text = json.dumps(manifest.papers[0].questions[0].text).encode()
    wide = table(["$i$"] * columns, [[f"${' + '.join(['777'] * terms)}$"] * columns])
    changed = manifest.dumps().replace(text, json.dumps(wide).encode())
    paper, _ = pdf.export(msgspec.json.decode(changed, type=type(manifest))).files.values()
    page = pages(paper)[1]
    width, height = page.page.get_size()
    assert page.get_text_bounded(MARGIN, 0, width - MARGIN, height).count("777") == columns * terms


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
