# The shared options have no LLVM in them, so the window parses its command line with them too.
app_options = files('options.c')

# LLVM spends much of its time in malloc. Sanitizers bring their own.
allocator = get_option('b_sanitize') == 'none' ? cc.find_library('mimalloc', required: false) : []

app_dependencies = [core_input_llvm, core_journal, core_arc, core_explain, core_graph, core_report]
arcscope = executable(
  'arcscope',
  app_options,
  'command-check.c',
  'command-check-json.c',
  'command-check-llvm.c',
  'command-check-text.c',
  'command-diff.c',
  'command-explain.c',
  'command-export.c',
  'command-glossary.c',
  'command-load.c',
  'command-opt.c',
  'command-prepare.c',
  'command-report.c',
  'guard.c',
  'main.c',
  'optimize.c',
  'subject.c',
  dependencies: [allocator, app_dependencies],
)

executable('arcscope-layout', 'layout-main.c', dependencies: [glib, gio, dependency('libgvc', include_type: 'system')])

executable('arcscope-window', app_options, 'window.c', dependencies: ui)

# The window looks for these two beside itself.
custom_target(
  input: settings_schema,
  output: 'gschemas.compiled',
  command: [find_program('glib-compile-schemas'), '--strict', '--targetdir=@OUTDIR@', meson.project_source_root() / 'data'],
  build_by_default: true,
)
custom_target(
  output: 'examples',
  command: ['ln', '-sfn', meson.project_source_root() / 'data' / 'examples', '@OUTPUT@'],
  build_by_default: true,
)
