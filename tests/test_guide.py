"""The manual: its links, and that the illustrated guide has a figure for each example of the gallery."""
import configparser
import re
from pathlib import Path

from support import EXAMPLES, ROOT


def test_guide_shows_each_example_once():
    gallery = configparser.ConfigParser(interpolation=None)
    gallery.read(EXAMPLES / "gallery.ini", encoding="utf-8")
    shown = re.findall(r"\(figures/(.*?)\)", (ROOT / "docs" / "pairing.md").read_text())
    assert sorted(shown) == sorted(f"{Path(name).stem.lower()}.svg" for name in gallery.sections())
    assert all((ROOT / "docs" / "figures" / name).exists() for name in shown)


def anchors(path):
    headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_of_the_manual_leads_somewhere():
    broken = []
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for name, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", page.read_text(encoding="utf-8")):
            target = page.parent / name if name else page
            if (name or anchor) and not (target.exists() and (not anchor or anchor in anchors(target))):
                broken.append(f"{page.name}: {name}#{anchor}")
    assert broken == []
