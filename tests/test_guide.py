"""The illustrated guide shows every example of the gallery, and no figure that `./dev figures` does not draw."""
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
