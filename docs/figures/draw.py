"""Draws a figure beside this file for each example of the gallery: draw.py ARCSCOPE"""
import configparser
import subprocess
import sys
from pathlib import Path

FIGURES = Path(__file__).resolve().parent
EXAMPLES = FIGURES.parent.parent / "data" / "examples"


def main() -> None:
    arcscope = Path(sys.argv[1]).resolve()
    gallery = configparser.ConfigParser(interpolation=None)
    gallery.read(EXAMPLES / "gallery.ini", encoding="utf-8")
    for name in gallery.sections():
        example = gallery[name]
        subprocess.run([str(arcscope), "export", name, "--function", example["Function"], "--select", example["Select"],
                        "-o", str(FIGURES / f"{Path(name).stem.lower()}.svg")], cwd=EXAMPLES, check=True)


main()
