# Each entry builds test-NAME.c, a GLib test program that tests/test_unit.py runs from the top folder.
unit_tests = {
  'cross': [core_check],
  'deck': [core_deck],
  'invariants': [core_explain, core_input_llvm],
  'line-diff': [core_base],
  'loader': [core_input],
  'parts': [core_html, core_input_llvm],
  'print': [core_arc, core_llvm],
  'pretty-print': [core_explain, core_llvm],
  'reader': [core_llvm],
  'scene': [core_graph, core_input_llvm],
  'slides': [core_figure, core_input_llvm],
  'steps': [core_explain, core_input_llvm],
  'verdicts': [core_explain, core_input_llvm],
}
foreach name, dependencies : unit_tests
  executable('test-' + name, 'test-' + name + '.c', dependencies: dependencies)
endforeach

executable('test-watcher', 'test-watcher.c', '../../core/base/process.c', c_args: '-U__linux__', dependencies: [glib, gio])

# A copy of the program that really differs from LLVM, for the tests of `check`. Apple's linker cannot make it.
if cc.has_link_argument('-Wl,--wrap=arc_run')
  executable(
    'careless-arcscope',
    'careless-optimizer.c',
    objects: arcscope.extract_all_objects(recursive: false),
    dependencies: app_dependencies,
    link_args: '-Wl,--wrap=arc_run',
  )
endif
