"""Builds the sample talk from data/examples/Pairing.m: talk.py ARCSCOPE OUT.arcscope"""
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

EXAMPLES = Path(__file__).resolve().parent.parent.parent / "data" / "examples"
FLAGS = "-target", "arm64-apple-macos14", "-fdebug-compilation-dir=."
Json = dict[str, Any]


class Talk:
    def __init__(self, arcscope: Path) -> None:
        self.arcscope = arcscope
        self.slides: list[Json] = []
        self.sources: list[Json] = []

    def add_words(self, kind: str, title: str, *lines: str, say: str, caption: str = "") -> None:
        self.slides.append({"kind": kind, "title": title, "text": "\n".join(lines), "caption": caption,
                            "speaker_notes": say})

    def add(self, function: str, title: str, *options: str, say: str) -> list[Json]:
        """The slides of one `arcscope export`. All of them have the same source."""
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "part.arcscope"
            subprocess.run([str(self.arcscope), "export", "Pairing.m", "--function", function, "--title", title,
                            *options, "-o", str(path), "--", *FLAGS], cwd=EXAMPLES, check=True)
            part = json.loads(path.read_text(encoding="utf-8"))
        self.sources = part["sources"]
        slides = [{**slide, "speaker_notes": say} for slide in part["slides"]]
        self.slides += slides
        return slides


def add_problem(talk: Talk) -> None:
    talk.add_words("title", "How ARC pairs retains and releases", "Inside LLVM's objc-arc pass",
                   say="Every picture in this talk is the optimizer's real state on five small functions.")
    talk.add("render", "Clang retains first, and asks later", "--view=source", "--select=0",
             "--caption=A parameter is only lent, so clang retains it on entry and releases it at the closing brace.",
             say="Ask the room: when dirty is false, what are these two calls for?")[0].update(hide_reasons=True)
    talk.add_words("text", "When is a pair needed?",
                   "- Something between the two calls may release the object",
                   "- and something after that still uses it",
                   "- Otherwise the retain and the release can both go",
                   caption="May release, then use. The order is all that matters.",
                   say="The rest of the talk is how the optimizer finds that order on every path.")
    talk.add("paint", "No use after a possible release", "--select=0", "--hide=top-down,bottom-up",
             "--note=2:May release view, but nothing uses it afterwards", "--caption=Both calls are removed.",
             say="The message send both uses the object and may release it. Only a later use would count.")
    talk.add("repaint", "A possible release, then a use", "--select=0", "--view=source-and-graph",
             "--hide=top-down,bottom-up",
             say="The optimizer cannot see into flush, so it must assume the worst.")


def add_walks(talk: Talk) -> None:
    talk.add_words("text", "Two walks over the graph",
                   "- Bottom-up from each release: how far can it rise?",
                   "- Top-down from each retain: how far can it sink?",
                   "- Where they pass each other, the pair is not needed",
                   say="Each walk keeps one small state for each pointer.")
    talk.add_words("machines", "Each walk is a state machine", say="Follow the plain arrows; the rest are exceptions.")
    story = talk.add("render", "Can this pair go?", "--select=0", "--steps",
                     say="Read the caption, and point at the ribbon that has just changed.")
    titles = {"bottom-up": "Bottom-up: the release rises", "top-down": "Top-down: the retain sinks"}
    for slide in story:
        slide["title"] = titles.get(slide["to"].partition(":")[0], slide["title"])
    # The decision and the result follow, with notes.
    del talk.slides[-2:]
    talk.add("render", "Only one path needs the pair", "--select=0", "--note=edge-0:Most frames go this way",
             say="Each call lands on the insertion point that its walk found.")
    talk.add("render", "Before and after", "--select=0", "--view=side-by-side", "--hide=top-down,bottom-up",
             "--caption=When nothing is dirty, neither call runs.", say="The blocks stand in the same places.")
    talk.add("render", "The same, as a diff", "--select=0", "--view=diff-lines",
             "--caption=A move is a deletion and an insertion.", say="This is what you would see in the IR.")


def add_limits(talk: Talk) -> None:
    talk.add("nest", "An outer reference makes a pair safe", "--select=1", "--note=0:Already holds view",
             say="LLVM calls this KnownSafe. It is the star beside a state.")
    talk.add("climb", "What pairing never touches", "--select=2", "--view=source",
             "--caption=The retain of a call's result is never paired, so it stays, and so does its release.",
             say="In real code this is the commonest kind of call that survives.")
    talk.add_words("text", "What to remember",
                   "- A pair stays for a possible release followed by a use",
                   "- Any call that the optimizer cannot see into may release",
                   "- A pair moves onto the paths that need it",
                   "- The retain of a call's result is never paired",
                   say="Open your own method, and click a retain.")


def main() -> None:
    talk = Talk(Path(sys.argv[1]).resolve())
    add_problem(talk)
    add_walks(talk)
    add_limits(talk)
    deck = {"arcscope_deck": 2, "slides": talk.slides, "sources": talk.sources}
    Path(sys.argv[2]).write_text(json.dumps(deck, indent=1) + "\n", encoding="utf-8")
    subprocess.run([str(talk.arcscope), "export", sys.argv[2], "-o", sys.argv[2]], check=True)


main()
