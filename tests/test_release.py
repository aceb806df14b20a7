"""What PyPI will show, read from a wheel that is built here."""

import email
import re
import zipfile

import pytest
from hatchling.builders.wheel import WheelBuilder
from helpers import ROOT
from markdown_it import MarkdownIt

CREDITS = [
    'This work includes material from the System Reference Document 5.2.1 ("SRD 5.2.1") by Wizards '
    "of the Coast LLC, available at https://www.dndbeyond.com/srd. The SRD 5.2.1 is licensed under "
    "the Creative Commons Attribution 4.0 International License, available at "
    "https://creativecommons.org/licenses/by/4.0/legalcode.",
    'This work includes material taken from the System Reference Document 5.1 ("SRD 5.1") by '
    "Wizards of the Coast LLC and available at "
    "https://dnd.wizards.com/resources/systems-reference-document. The SRD 5.1 is licensed under "
    "the Creative Commons Attribution 4.0 International License available at "
    "https://creativecommons.org/licenses/by/4.0/legalcode.",
]


@pytest.fixture(scope="module")
def dist_info(tmp_path_factory):
    folder = str(tmp_path_factory.mktemp("dist"))
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=folder, versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        names = [name for name in archive.namelist() if ".dist-info/" in name]
        return {name.rpartition("/")[2]: archive.read(name).decode() for name in names}


def test_the_description_stands_without_a_clone(dist_info):
    metadata = email.message_from_string(dist_info["METADATA"])
    description = metadata.get_payload()
    assert metadata["Description-Content-Type"] == "text/markdown"
    assert all(part in description for part in ("import hexjourney", "pip install hexjourney"))
    assert not re.search(r"not on PyPI|\bclone\b", description)
    assert not re.search(r'(href|src)="(?!https?://)', MarkdownIt().render(description))


def test_the_srd_is_credited_by_its_exact_statements_alone(dist_info):
    assert all(credit in " ".join(dist_info["LICENSE"].split()) for credit in CREDITS)
    for file in (ROOT / "README.md", *ROOT.glob("docs/**/*.md"), *ROOT.glob("src/**/*.py")):
        words = " ".join(file.read_text(encoding="utf-8").split())
        assert words.count("Wizards of") == sum(map(words.count, CREDITS)), file
