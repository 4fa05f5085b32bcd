# Each entry builds test-NAME.c, a GLib test program that tests/test_unit.py runs from the top folder.
unit_tests = {
  'invariants': [core_explain, core_input_llvm],
  'line-diff': [core_explain],
  'loader': [core_input],
  'print': [core_arc, core_llvm],
  'reader': [core_llvm],
  'steps': [core_explain, core_input_llvm],
}
foreach name, dependencies : unit_tests
  executable('test-' + name, 'test-' + name + '.c', dependencies: dependencies)
endforeach
