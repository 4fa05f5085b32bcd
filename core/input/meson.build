# The part without LLVM, which the window links too.
core_input = declare_dependency(
  link_with: static_library(
    'input',
    'comparable.c',
    'document.c',
    'dumps.c',
    'file.c',
    'locations.c',
    'overwrite.c',
    'request.c',
    'rewrite.c',
    'tokens.c',
    'upgrade-constants.c',
    'upgrade-debug.c',
    'upgrade.c',
    dependencies: [core_arc, core_base, core_ir],
  ),
  dependencies: [core_arc, core_base, core_ir],
)

core_input_llvm = declare_dependency(
  link_with: static_library(
    'input-llvm',
    'agreement.c',
    'build-flags.c',
    'clang-command.c',
    'clang.c',
    'database.c',
    'flag-table.c',
    'load.c',
    'parse.c',
    'plain-names.c',
    'prepare.c',
    'response-files.c',
    dependencies: [core_input, core_llvm, json_glib],
  ),
  dependencies: [core_input, core_llvm, json_glib],
)
