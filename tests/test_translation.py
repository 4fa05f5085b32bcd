"""The window's strings are marked for gettext."""
import re
import subprocess
from xml.etree import ElementTree

from support import ROOT

SHOWN = {"label", "title", "subtitle", "tooltip-text", "placeholder-text", "alternative-text", "description"}


def test_the_template_has_strings_of_code_and_of_ui_files(tmp_path):
    path = tmp_path / "arcscope.pot"
    subprocess.run([ROOT / "dev", "template", path], check=True)
    template = path.read_text()
    for entry in 'c-format\nmsgid "Calls in %s"', 'msgid "Kept Calls"', 'msgid "Search functions"', "msgid_plural":
        assert entry in template


def test_every_shown_text_in_a_ui_file_is_marked():
    shown = [(path.name, element) for path in ROOT.glob("ui/*/*.ui") for element in ElementTree.parse(path).iter()
             if element.get("name") in SHOWN and re.search("[a-z]{2}", element.text or "") and element.tag != "class"]
    assert len(shown) > 100
    assert [(name, element.text) for name, element in shown if element.get("translatable") != "yes"] == []
