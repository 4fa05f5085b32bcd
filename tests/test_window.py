"""The window's lists, inspector and what-ifs, through real clicks and keys."""
import re

from support import EXAMPLES, ROOT

TOUR = EXAMPLES / "tour.ll"


def call_of(arcscope, path, function, call, *options):
    calls = next(iter(arcscope.explain(path, "--function", function, *options).values()))["calls"]
    return next(each for each in calls if each["id"] == call)


def listed_functions(window):
    return [name.split(" ")[0] for name in window.names(window.find("Functions", "list"), "list item")]


def is_pale_red(red, green, blue):
    return red > 240 and red - green > 8 and abs(green - blue) < 4


def first_red_pixel(window, widget):
    """Where the pale red of a removed line begins."""
    left, top, width, height = window.place(widget)
    rows = window.screen.rows()
    for y in range(top, top + height, 2):
        reds = [x for x in range(left, left + width, 4) if is_pale_red(*rows[y][3 * x:3 * x + 3])]
        if len(reds) > 20:
            return reds[len(reds) // 2], y + 4
    return None


def test_clicking_a_retain_in_the_graph_shows_the_summary_of_explain(arcscope, launch):
    call = call_of(arcscope, TOUR, "render", 0)
    window = launch(TOUR)
    window.find("✓ Same result as LLVM 22")
    graph = window.graph()
    window.click_at(*window.wait(lambda: first_red_pixel(window, graph), "the removed retain"))
    inspector = window.find("Inspector")
    window.find(call["summary"], "label", inspector)
    assert window.names(inspector)[:2] == ["retain %view", "Moved"]
    evidence = window.names(window.find("Evidence"), "list item")
    assert evidence[1:3] == [f"2. flush(): {call['evidence'][0]['note']}",
                             f"3. draw(%view): {call['evidence'][1]['note']}"]
    assert window.find("retain %view in entry, moved").has_state("selected")
    window.find(f"The rule: {call['reason']}")


def test_the_command_line_chooses_function_call_and_assumptions(arcscope, launch):
    call = call_of(arcscope, TOUR, "render", 6, "--assume", "readonly:2")
    window = launch(TOUR, "--function", "render", "--select", 6, "--assume", "readonly:2")
    window.find(call["summary"], "label")
    window.find("Undo: flush() only reads memory")


def test_an_unknown_function_is_reported_and_the_file_still_opens(launch):
    window = launch(TOUR, "--function", "rendr")
    assert "render" in window.find(re.compile("rendr"), "label").name
    window.find("retain %view in entry, moved")


def test_search_and_history_from_the_keyboard(launch):
    window = launch(TOUR)
    window.find("Calls in render")
    window.press("ctrl+k")
    window.type("FORW")
    window.wait(lambda: listed_functions(window) == ["forward"], "the list to narrow")
    window.press("Return")
    window.find("Calls in forward")
    window.press("alt+Down")
    window.find("Removed", "label")
    window.press("alt+Left", "alt+Left")
    window.find("Calls in render")
    window.press("alt+Right")
    window.find("Calls in forward")


def test_functions_are_sorted_and_filtered(launch):
    window = launch(TOUR)
    window.click("Sort and Filter")
    window.find("Name").activate()
    window.wait(lambda: listed_functions(window) == ["-[Inbox", "-[Inbox", "forward", "render"], "the order by name")
    window.click("Sort and Filter")
    window.find("With Moved Calls").activate()
    window.wait(lambda: "forward" not in listed_functions(window), "the filter")
    assert "render" in listed_functions(window)
    window.find("Show All", "button").activate()
    window.wait(lambda: len(listed_functions(window)) == 4, "every function")


def test_the_lists_follow_an_edit_that_renames_adds_and_removes(launch, tmp_path):
    source = tmp_path / "edited.m"
    source.write_text("void use(id);\nvoid keep(id a) { use(a); use(a); }\nvoid other(id a) { use(a); }\n")
    window = launch(source)
    window.find("retain a in line 2, kept", "list item")
    window.press("alt+3")
    editor = window.find("Objective-C editor")
    window.wait(lambda: editor.text == source.read_text())

    def edit(text, functions, calls):
        window.press("ctrl+Home", "Down", "ctrl+shift+End")
        window.type(text)
        window.wait(lambda: [name for name in window.names(role="list item") if " in line " in name] == calls,
                    lambda: window.names(role="list item"))
        window.wait(lambda: listed_functions(window) == [*functions, ".objcv2_load_function"], text)
        assert window.find(re.compile("^keep "), "list item").has_state("selected")
    edit("void a(id a) { use(a); } void b(id a) { use(a); } "
         "void keep(id x, id y) { use(x); use(y); use(x); use(y); }", ["a", "b", "keep"],
         [f"{call} {name} in line 2, {fate}" for name, fate in (("x", "moved"), ("y", "kept"))
          for call in ("retain", "release")])
    edit("void keep(id z) { use(z); }", ["keep"], ["retain z in line 2, removed", "release z in line 2, removed"])


def test_a_remedy_is_tried_and_undone_and_the_file_stays(launch):
    before = TOUR.read_bytes()
    window = launch(TOUR, "--select", 0)
    window.find("Try", "button").activate()
    window.find("Removed", "label")
    window.find("retain %view in entry, removed")
    window.click(re.compile("^Undo: "), "button")
    window.find("Moved", "label")
    window.wait_gone("Assuming")
    assert TOUR.read_bytes() == before


def test_a_what_if_is_a_switch_on_any_instruction_and_stays_with_its_function(launch):
    window = launch(TOUR, "--select", 2)
    window.click("flush() only reads memory", "list item")
    window.find("retain %view in entry, removed")
    window.click(re.compile("^forward "), "list item")
    window.wait_gone("Assuming")
    window.click(re.compile("^render "), "list item")
    window.find("Undo: flush() only reads memory")


def test_the_diff_shows_both_sides_and_selects_its_lines(launch):
    window = launch(TOUR)
    before, after = window.find("IR before"), window.find("IR after")
    window.wait(lambda: re.search(r"− .*objc.retain", before.text) and re.search(r"\+ .*objc.retain", after.text))
    assert before.text.count("\n") == after.text.count("\n")
    window.click(before)
    window.press("ctrl+Home", "Down")
    window.find("Moved", "label")


def test_a_safety_finding_is_shown(launch):
    window = launch(EXAMPLES / "atomic-fault.ll")
    window.find("Published before its retain", "label", window.find("Safety findings"))


def test_a_failure_of_llvm_shows_in_the_header(launch):
    window = launch(ROOT / "tests" / "llvm-failures" / "callbr-last-use.ll", "--passes", "objc-arc,objc-arc-contract")
    window.click(re.compile("^! LLVM 22"), "button")
    window.find(re.compile("could not be compared"), "label")
    window.press("Escape")
    window.wait_gone(re.compile("could not be compared"))


def test_a_module_without_arc_calls_says_so(launch, tmp_path):
    (tmp_path / "plain.ll").write_text("define void @f() {\n  ret void\n}\n")
    window = launch(tmp_path / "plain.ll")
    window.find(re.compile("This module has no ARC calls"))
    window.graph()


def test_a_function_that_fails_the_verifier_is_listed_with_the_message(launch, tmp_path):
    (tmp_path / "two.ll").write_text(TOUR.read_text() + "define i32 @bad() {\n  %a = add i32 %a, 1\n  ret i32 %a\n}\n")
    window = launch(tmp_path / "two.ll")
    window.click(re.compile("^bad Invalid: Only PHI nodes"), "list item")
    window.find(re.compile("fails LLVM's verifier"), "label", window.find("Inspector"))


def test_source_and_graph_are_linked_both_ways(launch):
    source = EXAMPLES / "Inbox.m"
    line = source.read_text().splitlines().index("    _latest = message;") + 1
    window = launch(source, "--function", "-[Inbox deliver:]", "--select", 0)
    window.find("Kept", "label")
    window.press("alt+2")
    window.find(re.compile(r"^Inbox.m:\d+ ≈ approximate"))
    window.press("ctrl+Home", *["Down"] * (line - 1), "Return")
    window.find("Calls in -[Inbox remember:]")
    window.find(re.compile(f"^Inbox.m:{line}"))


def test_the_glossary_and_the_shortcuts_open(launch):
    window = launch(TOUR)
    window.press("F1")
    window.find(re.compile("KnownSafe"), "label", window.find("Glossary"))
    window.focus("Glossary")
    window.press("Escape")
    window.wait_gone("Glossary")
    window.focus(re.compile("arcscope"))
    window.press("ctrl+question")
    window.find("Search functions", "label")
    window.focus("Shortcuts")
    window.press("Escape")
    window.wait_gone("Search functions", "label")


def test_the_pane_and_the_style_are_remembered(launch):
    window = launch(TOUR)
    window.click("Main Menu")
    window.find("Style").activate()
    window.find("Dark").activate()
    window.click("Edit", "button")
    window.find("IR editor")
    window.quit()
    window = launch(TOUR)
    x, y, _, _ = window.place(window.graph())
    window.find("IR editor")
    window.wait(lambda: max(window.screen.rows()[y + 3][3 * x + 9:][:3]) < 80, "a dark graph")


def test_source_is_compared_with_clangs_own_run(launch):
    source = ROOT / "tests" / "source" / "inlined-callee.m"
    launch(source, "--function", "forward").find(re.compile(r".*Same result as clang 22\.[.\d]+"), "label")
    window = launch(source, "--function", "forward", "--", "-mllvm", "-enable-objc-arc-opts=false")
    window.find(re.compile(r"≠ Showing the result of clang 22\.[.\d]+"), "label")


def test_a_difference_from_llvm_is_shown(arcscope, launch, tmp_path):
    programs = arcscope.link_programs(tmp_path / "programs")
    (programs / "arcscope").unlink()
    (programs / "arcscope").symlink_to(arcscope.build / "tests" / "unit" / "careless-arcscope")
    window = launch(TOUR, "--function", "render", env={"ARCSCOPE_PROGRAMS": str(programs)})
    window.click("≠ Differs from LLVM 22", "label")
    window.find(re.compile(r"(?s).*-  call void @llvm\.objc\.release\(ptr %view\)"), "label")
    window.press("Escape")


def test_calls_are_grouped_by_pointer_and_filtered_by_fate(launch, tmp_path):
    (tmp_path / "two.ll").write_text(TOUR.read_text() + """define void @two(ptr %a, ptr %b) {
entry:
  call ptr @llvm.objc.retain(ptr %a)
  call ptr @llvm.objc.retain(ptr %b)
  call void @llvm.objc.release(ptr %b)
  call void @flush()
  call void @draw(ptr %a)
  call void @llvm.objc.release(ptr %a)
  ret void
}
""")
    window = launch(tmp_path / "two.ll", "--function", "two")
    calls = window.find("Calls", "list")
    kept = ["retain %a in entry, kept", "release %a (precise) in entry, kept"]
    removed = ["retain %b in entry, removed", "release %b (precise) in entry, removed"]
    window.wait(lambda: window.names(calls, "list item") == kept + removed, "each retain above its release")
    window.click("Show the 2 removed")
    window.wait(lambda: window.names(calls, "list item") == removed, "the removed calls alone")
    window.click(re.compile("^render "), "list item")
    window.find("retain %view in entry, moved")


def test_generated_helpers_are_listed_last(launch, tmp_path):
    (tmp_path / "a.m").write_text("void run(void (^)(void));\nvoid use(id);\n"
                                  "void first(id a) { run(^{ use(a); }); }\nvoid last(id a) { use(a); }\n")
    window = launch(tmp_path / "a.m")
    window.find("Calls in first")
    names = window.names(window.find("Functions", "list"), "list item")
    assert ["Generated" in name for name in names] == [False] * 3 + [True] * (len(names) - 3)
    assert names[2].startswith("last ") and names[3].startswith("__copy_helper_block")


def test_the_diff_folds_what_is_unchanged_and_follows_the_walk(launch, tmp_path):
    calls = "".join(f"  call void @step(i32 {number})\n" for number in range(100, 130))
    (tmp_path / "long.ll").write_text("declare void @step(i32)\ndeclare ptr @llvm.objc.retain(ptr)\n"
                                      "declare void @llvm.objc.release(ptr)\ndefine void @f(ptr %a) {\nentry:\n"
                                      f"  call ptr @llvm.objc.retain(ptr %a)\n{calls}"
                                      "  call void @llvm.objc.release(ptr %a)\n  ret void\n}\n")
    window = launch(tmp_path / "long.ll")
    after = window.find("IR after")
    window.wait(lambda: after.text.strip() == "⋯ 34 unchanged lines", "one fold")
    window.press(*["period"] * 6)
    window.find("At this step")
    window.wait(lambda: "i32 129" in after.text and "i32 115" not in after.text, "the lines that the walk has reached")
    window.click("Result", "button")
    window.click(re.compile(r"^Spelling changes \(\d+\)"))
    window.wait(lambda: re.search(r"\+ .*tail call .*objc.retain", after.text), "the change of spelling")
    window.click(after)
    window.press("ctrl+Home", *["Down"] * 4)
    window.wait(lambda: "i32 115" in after.text, "the fold to open")


def test_the_graph_has_half_of_a_small_window_which_shrinks_to_800(launch):
    window = launch(TOUR)
    graph = window.graph()
    window.click("IR diff", "button")
    window.resize(1280, 720)
    window.wait_gone("Functions", "list")
    window.wait(lambda: graph.extents[2] * graph.extents[3] >= 1280 * 720 / 2, lambda: f"more than {graph.extents}")
    window.resize(800, 600)
    window.wait_gone("Present", "button")
    window.wait(lambda: sum(window.place(window.find("Close", "button"))[::2]) <= 800, "the header to fit")
    window.wait(lambda: sum(window.place(window.find("Inspector"))[::2]) <= 800, "the inspector to fit")
    window.press("F9")
    window.find("Functions", "list")
    window.wait_gone("Inspector")
    window.click("retain %view in entry, moved")
    window.find("Moved", "label")
    window.press("alt+Down")
    window.find("release %view", "label", window.find("Inspector"))
    window.resize(1500, 900)
    window.find("Inspector")
    window.find("Functions", "list")


def test_keys_work_after_a_choice_in_a_submenu(launch):
    window = launch(TOUR)
    graph = window.graph()
    window.click("Main Menu")
    window.find("Style").activate()
    window.find("Dark")
    window.press("Down", "Down", "Return")
    window.wait_gone("Dark")
    window.wait(lambda: graph.has_state("focused"), "the focus to return")
    window.press("alt+Down")
    window.find("Moved", "label")


def test_every_count_of_calls_agrees(launch, tmp_path):
    """An attached call counts, and the marker after it does not."""
    (tmp_path / "a.m").write_text("id make(void);\nvoid use(id);\nvoid f(void) { use(make()); }\n")
    window = launch(tmp_path / "a.m", "--", "--target=arm64-apple-macos12", "-fobjc-runtime=macosx-12")
    window.find("f 2 kept", "list item")
    window.find("Show the 2 kept")
    window.find("The function has 2 ARC calls, as many as before.")
    assert len(window.names(window.find("Calls", "list"), "list item")) == 2


def test_searching_a_list_that_was_scrolled_and_hidden(launch, tmp_path):
    (tmp_path / "many.ll").write_text("".join(f"define void @f{n}() {{\n  ret void\n}}\n" for n in range(80)))
    window = launch(tmp_path / "many.ll", "--function", "f79")
    window.find("f79 No ARC calls", "list item")
    window.screen.still_rows()
    window.press("F9")
    window.wait_gone("Functions", "list")
    window.press("ctrl+k")
    window.type("f12")
    window.wait(lambda: listed_functions(window) == ["f12"], "the one match")


def test_a_method_is_listed_under_its_class_unless_the_file_is_named_for_it(launch, tmp_path):
    source = tmp_path / "Task+Extras.m"
    source.write_text("".join(f"__attribute__((objc_root_class)) @interface {name}\n@end\n"
                              f"@implementation {name}\n- (void)cancel {{}}\n@end\n" for name in ("Task", "TaskQueue")))
    window = launch(source)
    own, other = (window.place(window.find(re.compile(rf"^-\[{name} cancel]"), "list item"))[3]
                  for name in ("Task", "TaskQueue"))
    assert other > own + 10
