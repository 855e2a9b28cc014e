import json
import re
from pathlib import Path

import pytest

from question_bank import QuestionError, drawing
from question_bank.exams.export import FORMATS, export
from question_bank.exams.manifest import FORMAT, Manifest

# One sample of each format, as the code of its day wrote it. Never rewrite one.
STORED = Path(__file__).parents[2] / "stored"


def holds(read, stored):
    """Whether all that was stored is there. A later format may add fields."""
    if isinstance(stored, dict):
        return all(holds(read[name], value) for name, value in stored.items())
    if isinstance(stored, list):
        return all(holds(*pair) for pair in zip(read, stored, strict=True))
    return read == stored


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_every_format_is_read_whole(version):
    path = STORED / f"manifest-{version}.json"
    stored = json.loads(path.read_bytes())
    assert stored.pop("format") == version
    assert holds(json.loads(Manifest.read(path).dumps()), stored)


@pytest.mark.parametrize("name", FORMATS)
def test_a_stored_exam_is_reprinted_without_its_templates(name, monkeypatch):
    monkeypatch.delattr(drawing, "load")
    files = export(Manifest.read(STORED / "manifest-1.json"), name).files
    assert len(files) == (3 if name in ("pdf", "html") else 2)
    assert min(map(len, files.values())) > 3000


def test_a_stored_exam_keeps_its_keys():
    xml = export(Manifest.read(STORED / "manifest-1.json"), "moodle").files["moodle.xml"].decode()
    keys = re.findall(r"(?:NUMERICAL:|~|_V:)=([^:)]*)", xml)
    assert keys == ["A", "0", "2", "-1", "0.5", "0", "2", "1", "1", "0"]


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (f'{{"format": {FORMAT + 1}}}', f"has format {FORMAT + 1}.* Upgrade tenfold"),
        ('{"format": 1}', "no exam manifest"),
        ("[", "no exam manifest"),
    ],
)
def test_a_newer_or_broken_manifest_is_refused(tmp_path, content, reason):
    (tmp_path / "manifest.json").write_text(content)
    with pytest.raises(QuestionError, match=reason):
        Manifest.read(tmp_path / "manifest.json")
