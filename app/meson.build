# The shared options have no LLVM in them, so the window parses its command line with them too.
app_options = files('options.c')

# LLVM spends much of its time in malloc. Sanitizers bring their own.
mimalloc = cc.find_library('mimalloc', required: false)
allocator = []
if mimalloc.found() and get_option('b_sanitize') == 'none'
  allocator = mimalloc
endif

# The programs find one another side by side.
private_dir = get_option('prefix') / get_option('libexecdir') / 'arcscope'
installed_privately = {'install': true, 'install_dir': private_dir}

# Paths between installed files are relative, so that the tree can be moved.
relative_path = [find_program('python3'), '-c', 'import os, sys; print(os.path.relpath(*sys.argv[1:]), end="")']
bin_to_private = run_command(relative_path, private_dir, get_option('prefix') / get_option('bindir'), check: true).stdout()
private_to_data = run_command(relative_path, data_dir / 'arcscope', private_dir, check: true).stdout()
private_to_locale = run_command(relative_path, get_option('prefix') / get_option('localedir'), private_dir, check: true).stdout()

app_dependencies = [allocator, core_input_llvm, core_journal, core_arc, core_explain, core_deck, core_html, core_json, core_reduce]
arcscope = executable(
  'arcscope',
  app_options,
  'commands/check.c',
  'commands/check-json.c',
  'commands/check-llvm.c',
  'commands/check-text.c',
  'commands/diff.c',
  'commands/explain.c',
  'commands/export.c',
  'commands/glossary.c',
  'commands/history.c',
  'commands/hotspots.c',
  'commands/load.c',
  'commands/opt.c',
  'commands/prepare.c',
  'commands/reduce.c',
  'commands/report.c',
  'commands/suggest.c',
  'commands/survey.c',
  'describe.c',
  'guard.c',
  'loaded-input.c',
  'main.c',
  'optimize.c',
  'project.c',
  dependencies: app_dependencies,
  # The tests start it thousands of times, and relocating the sanitizers' tables is a fifth of each start.
  link_args: get_option('b_sanitize') == 'none' ? [] : cc.get_supported_link_arguments('-no-pie'),
  kwargs: installed_privately,
)

# Its calls of LLVM are left for clang to resolve.
clang_plugin = shared_module(
  'arcscope-clang',
  link_whole: snapshots,
  name_prefix: '',
  name_suffix: 'so',
  kwargs: installed_privately + unsanitized,
)

layout = executable(
  'arcscope-layout',
  'layout-main.c',
  dependencies: [core_base, dependency('libgvc', include_type: 'system')],
  kwargs: installed_privately,
)

window = executable(
  'arcscope-window',
  app_options,
  'window.c',
  c_args: '-DLOCALE_DIR="@0@"'.format(private_to_locale),
  dependencies: [ui, dependency('intl')],
  kwargs: installed_privately,
)

# The programs look for these beside themselves.
compiled_schema = custom_target(
  input: settings_schema,
  output: 'gschemas.compiled',
  command: [find_program('glib-compile-schemas'), '--strict', '--targetdir=@OUTDIR@', meson.project_source_root() / 'data'],
  kwargs: installed_privately,
)
data_links = []
foreach name : ['examples', 'gnustep']
  data_links += custom_target(
    output: name,
    command: ['ln', '-sfn', meson.project_source_root() / 'data' / name, '@OUTPUT@'],
    build_by_default: true,
  )
  install_symlink(name, install_dir: private_dir, pointing_to: private_to_data / name)
endforeach

install_symlink('arcscope', install_dir: get_option('bindir'), pointing_to: bin_to_private / 'arcscope')

alias_target('programs', arcscope, clang_plugin, layout, window, compiled_schema, data_links, layers)
