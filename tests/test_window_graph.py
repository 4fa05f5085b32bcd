"""The graph and the timeline, through real clicks and keys."""
import os
import re
import shutil
import signal

import pytest

from bench import shapes
from support import EXAMPLES
from test_source_names import OTHER_STEPS, TWICE

TOUR = EXAMPLES / "tour.ll"
RENDER = TOUR, "--function", "render"
WHITE = b"\xff\xff\xff"


def spoken(window, pattern):
    """A block or a line, as a screen reader finds it."""
    return window.find(re.compile(pattern), inside=window.graph())


def ink(window):
    """For each row of the graph that has any: its y, and the x of the last pixel that is not paper."""
    left, top, width, height = window.place(window.graph())
    # Inside the focus ring, which comes with the first key press.
    left, right = left + 4, left + width - 4
    rows = window.screen.still_rows()
    ends = ((y, len(rows[y][3 * left:3 * right].rstrip(WHITE)) // 3) for y in range(top + 4, top + height - 4))
    return [(y, left + end - 1) for y, end in ends if end]


def subject(window):
    return window.names(window.find("Inspector"))[0]


def wait_for_subject(window, line):
    window.wait(lambda: subject(window) == line, lambda: f"{line!r} in place of {subject(window)!r}")


def step(window):
    """The number of the step on screen, and of the last."""
    return tuple(map(int, window.find(re.compile(r"^\d+ / \d+$"), "label").name.split(" / ")))


def wait_for_step(window, condition):
    window.wait(lambda: condition(*step(window)), lambda: f"another step than {step(window)}")
    return step(window)[0]


def zoom(window):
    return int(window.find(re.compile(r"^\d+%$")).name[:-1])


def open_graph(launch, *arguments, **options):
    window = launch(*arguments, **options)
    left, top, _, _ = window.place(window.graph())
    window.click_at(left + 40, top + 20, button=2)
    return window


def test_steps_by_instruction_block_and_phase(launch):
    window = launch(*RENDER, "--select", 0)
    last = wait_for_step(window, lambda now, last: now == last)
    window.press("period")
    wait_for_step(window, lambda now, _: now == 0)
    window.press(*["period"] * 4)
    window.find(re.compile("release %view.* opens a sequence"), "label")
    window.click("Step Back")
    wait_for_step(window, lambda now, _: now == 3)
    window.press("bracketright", "bracketright")
    block = wait_for_step(window, lambda now, _: now > 5)
    window.press("braceright")
    phase = wait_for_step(window, lambda now, _: now > block)
    window.click("Result", "button")
    wait_for_step(window, lambda now, _: now == last)
    window.click(re.compile("bottom-up$"), "button")
    wait_for_step(window, lambda now, _: now == phase)
    window.press("p")
    wait_for_step(window, lambda now, _: now > phase + 1)
    window.click("Pause")
    window.find("Play")


def test_steps_can_be_limited_to_a_pointer_and_any_stages_compared(launch):
    window = launch(TOUR, "--function", "forward", "--select", 0)
    _, every = step(window)
    window.click("Step Options")
    window.find(re.compile("Only the Selected Pointer"))
    window.press("Down", "Down", "Down", "Return")
    wait_for_step(window, lambda _, last: last < every)
    window.screen.xdotool("keydown", "shift")
    window.click(re.compile("top-down$"), "button")
    window.screen.xdotool("keyup", "shift")
    window.find(re.compile(r"Compared with: Round 1, top-down"), "label")


def test_search_counts_its_matches_and_leaves_one_selected(launch):
    window = open_graph(launch, *RENDER)
    window.press("ctrl+f")
    window.type("zz")
    window.find("No matches")
    window.press("ctrl+a")
    window.type("DRAW")
    window.find("1 of 2")
    window.press("Return")
    window.find("2 of 2")
    window.press("Escape")
    wait_for_subject(window, "draw(%view)")
    window.press("Up")
    wait_for_subject(window, "flush()")
    window.press("Right")
    wait_for_subject(window, "release %view")


def test_the_menu_of_a_line_offers_its_what_ifs(launch):
    window = open_graph(launch, *RENDER, "--select", 2)
    window.press("shift+F10")
    window.find("What if flush() only reads memory?")
    window.press("Return")
    window.find("retain %view in entry, removed")


def test_a_step_of_the_plot_that_is_no_evidence_is_named(launch, tmp_path):
    (tmp_path / "a.m").write_text(TWICE)
    launch(tmp_path / "a.m", "--select", 0).find(OTHER_STEPS)


def test_a_branch_edge_chooses_the_path_and_a_block_shows_its_states(arcscope, launch):
    window = launch(*RENDER, "--select", 0)
    window.find(re.compile(r"^References held\..*After: .*1"))
    x, y, width, _ = window.place(spoken(window, "^Block skip"))
    window.click_at(x + width // 2, y - 4)
    window.find(re.compile(r"^References held\. Before: .*1.* After: 0(, 0)*\.$"))

    x, y, width, _ = window.place(spoken(window, "^Block entry"))
    window.click_at(x + width // 2, y + 8)
    title = window.find("States of entry in round 1")
    entry = arcscope.explain(*RENDER)["render"]["blocks"][0]
    states = [entry[walk][side].get("%view", "None")
              for walk in ("top_down", "bottom_up") for side in ("top", "bottom")]
    assert [name.split(" · ")[0] for name in window.names(title.parent)[1:6]] == ["%view", *states]
    window.find("Retain", "label", title.parent).parent.activate()
    window.wait(lambda: window.find("State machine").description.startswith("Now: Retain."), "the machine to open")


def test_a_screen_reader_reaches_blocks_and_lines(launch):
    window = open_graph(launch, *RENDER, "--select", 0)
    block = spoken(window, "^Block redraw; top-down Retain; bottom-up CanRelease; to done$")
    assert [line.name.split("; ")[:2] for line in block.children][:4] == [
        ["retain %view", "moved here"], ["flush()", "evidence 2"], ["draw(%view)", "evidence 3"],
        ["release %view", "moved here"]]
    window.press("Down")
    window.wait(lambda: spoken(window, "^br %dirty").has_state("focused"), "the focus to follow the selection")


def test_a_value_shows_its_life_and_hovering_marks_its_uses(launch):
    window = launch(*RENDER, "--select", 3)
    window.find("%view, a parameter: 1 retain, 1 use, 2 possible releases, 1 release", "label")
    spoken(window, r"^flush\(\); possible release")
    x, y, width, height = window.place(spoken(window, "^draw"))
    _, top, _, bottom = window.place(spoken(window, "^Block entry"))
    before = window.screen.still_rows()[top:top + bottom]
    window.screen.xdotool("mousemove", x + width // 2, y + height // 2)
    window.wait(lambda: window.screen.rows()[top:top + bottom] != before, "the retain's operand to be marked")


def test_the_machines_open_from_a_state_and_follow_the_walk(launch):
    window = launch(*RENDER, "--select", 0)

    def wait_for_machine(start):
        window.wait(lambda: window.find("State machine").description.startswith(start), f"the machine to say {start}")
    x, y, _, height = window.place(spoken(window, r"^flush\(\)"))
    window.click_at(x - 15, y + height // 2)
    wait_for_machine("Now: CanRelease. Top-down:")
    window.press(*["period"] * 5)
    wait_for_machine("Now: None to MovableRelease on imprecise release. Bottom-up:")
    window.press("m")
    window.wait_gone("State machine")


def test_the_camera_stays_through_modes_steps_and_a_reload(launch, tmp_path):
    path = shutil.copy(TOUR, tmp_path)
    window = open_graph(launch, path, "--function", "render")
    fitted = zoom(window)
    left, top, width, height = window.place(window.graph())
    window.screen.xdotool("mousemove", left + width // 2, top + height // 2, "click", "--repeat", 2, 5)
    window.wait(lambda: abs(zoom(window) - fitted / 1.2 ** 2) < 2, "the wheel to zoom out")
    window.screen.xdotool("mousemove", left + 40, top + height - 60)
    y, x = ink(window)[12]
    window.screen.xdotool("mousedown", 1, *["mousemove_relative", 20, 10] * 2, "mouseup", 1)
    window.wait(lambda: ink(window)[12] == (y + 20, x + 40), "the drag to move the graph")
    window.press("ctrl+2", "comma", "ctrl+1")
    wait_for_step(window, lambda now, _: now == 0)
    assert ink(window)[12] == pytest.approx((y + 20, x + 40), abs=1)
    with open(path, "a") as file:
        file.write("define void @added() {\n  ret void\n}\n")
    window.find(re.compile("^added"), "list item")
    assert ink(window)[12] == pytest.approx((y + 20, x + 40), abs=1)
    window.press("ctrl+0")
    window.wait(lambda: zoom(window) == fitted, "the graph to fit again")


def test_a_layout_that_is_killed_gives_way_to_a_simple_one(arcscope, launch, tmp_path):
    programs = arcscope.link_programs(tmp_path / "programs")
    # It waits to be killed, so that it cannot finish first.
    layout = programs / "arcscope-layout"
    layout.unlink()
    layout.write_text("#!/bin/sh\nexec sleep 600\n")
    layout.chmod(0o755)
    path = tmp_path / "growing.ll"
    path.write_text(shapes.blocks(1))
    window = launch(path, env={"ARCSCOPE_PROGRAMS": str(programs)})
    spoken(window, "^Block")
    path.write_text(shapes.blocks(10))
    children = window.wait(lambda: [pid for pid, name in window.processes().items() if name == "sleep"], "the layout")
    os.kill(children[0], signal.SIGKILL)
    window.find(re.compile("Graphviz stopped before"), "label")
    window.press("alt+Down")
    wait_for_subject(window, "retain %object")


def test_the_pointer_chooser_outranks_the_selection_until_it_follows_again(launch, tmp_path):
    path = tmp_path / "two.ll"
    path.write_text("@a = external global i8\n@b = external global i8\n" + shapes.define(
        "two", "".join([*map(shapes.retain, ["@a", "@b"]), *map(shapes.release, ["@b", "@a"])]) + "  ret void\n"))
    window = launch(path, "--select", 0)

    def choose(*keys):
        window.click("Pointer", "combo box")
        window.screen.still_rows()
        window.press(*keys, "Return")
    window.find(re.compile("^Ribbons show the state of @a:"))
    choose("End")
    window.find(re.compile("^Ribbons show the state of @b:"))
    assert "@a" in subject(window)
    choose("Home")
    window.find(re.compile("^Ribbons show the state of @a:"))
