"""Folders and zips are read whole, but for litter."""

import zipfile

import pytest

from svmlib.course.repair.folder import Folder, is_litter, read_folder
from tests.grading.classroom import zipped


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("__MACOSX/a/._b.ipynb", True),
        ("__MACOSX/a/b.ipynb", False),
        ("a/._b.ipynb", True),
        ("a/.DS_Store", True),
        ("~$essay.docx", True),
        (".git/HEAD", True),
        (".ipynb_checkpoints/a-checkpoint.ipynb", False),
        (".essay.txt", False),
    ],
)
def test_litter(path, expected):
    assert is_litter(path) is expected


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.zip", {"b/.c": b"1", ".DS_Store": b"2"}, {"a.zip/b/.c": b"1"}),
        ("a.zip", {"../../b": b"1", "/b": b"2"}, {"a.zip/b": b"1", "a.zip/b~": b"2"}),
        ("a.zip", {"Q7: why.txt": b"1"}, {"a.zip/Q7_ why.txt": b"1"}),
        ("a.zip", {"b.zip": zipped({"c": b"1"})}, {"a.zip/b.zip/c": b"1"}),
        ("upload", {"b.ipynb": b"1"}, {"upload/b.ipynb": b"1"}),
    ],
)
def test_every_file_of_a_zip_is_listed_below_its_name(name, content, expected):
    assert Folder({name: zipped(content)}).unzipped().files == expected


def test_a_member_that_could_unpack_without_bound_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("b", b"1", zipfile.ZIP_BZIP2)
        archive.writestr("c", b"2")
    folder = read_folder(tmp_path).unzipped()
    assert (folder.files, len(folder.refused)) == ({"a.zip/c": b"2"}, 1)
