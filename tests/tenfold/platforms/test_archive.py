"""A damaged download gives safe files or a clear error, and nothing else."""

import io
import zipfile
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.errors import InputError
from tenfold.platforms import archive

METHODS = [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2]
NAMES = st.lists(st.sampled_from(["a", "é", "..", ".", "/", "\\", "C:", " ", "b.zip"]), min_size=1)


def zipped(files, method):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as made:
        for name, content in files.items():
            made.writestr(zipfile.ZipInfo(name), content, method)
    return buffer.getvalue()


def damaged(content, random):
    content = bytearray(content)
    for _ in range(random.choice([0, 1, 1, 2, 6])):
        content[random.randrange(len(content))] = random.choice([0, 255, random.randrange(256)])
    return bytes(content)


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzz") / "download.zip"


@settings(max_examples=100)
@given(NAMES.map("".join), st.sampled_from(METHODS), st.integers())
def test_a_zip_with_odd_names_and_damaged_bytes(path, name, method, seed):
    random = Random(seed)
    for _ in range(20):
        inner = damaged(zipped({name: b"x = 1\n" * 9}, method), random)
        files = random.choice([{"é/work.zip": inner}, {"é/work.zip": inner, name: b"y"}])
        path.write_bytes(damaged(zipped(files, method), random))
        with suppress(InputError):
            found = archive.download(path, lambda *reason: None)
            found += archive.wrapped(found, lambda *reason: None)
            for parts, content in archive.unpacked(found, lambda *reason: None):
                assert parts
                assert not {"", ".", ".."} & set(parts)
                assert not set("/\\\0") & set("".join(parts))
                assert len(content) < 1000


def test_a_method_that_cannot_be_bounded_is_left_out_and_named(path):
    path.write_bytes(zipped({"ann/bayes.py": bytes(1000)}, zipfile.ZIP_BZIP2))
    skipped = {}
    assert archive.download(path, skipped.__setitem__) == []
    assert "unusual" in skipped["ann/bayes.py"]
