# The part without LLVM, which the window links too.
core_input = declare_dependency(
  link_with: static_library(
    'input',
    'comparable.c',
    'document.c',
    'file.c',
    'locations.c',
    'log/dumps.c',
    'overwrite.c',
    'request.c',
    'upgrade/rewrite.c',
    'upgrade/tokens.c',
    'upgrade/upgrade-constants.c',
    'upgrade/upgrade-debug.c',
    'upgrade/upgrade.c',
    dependencies: [core_arc, core_base, core_ir],
  ),
  dependencies: [core_arc, core_base, core_ir],
)

core_input_llvm = declare_dependency(
  link_with: static_library(
    'input-llvm',
    'load.c',
    'parse.c',
    'prepare.c',
    'source/agreement.c',
    'source/build-flags.c',
    'source/clang-command.c',
    'source/clang.c',
    'source/database.c',
    'source/flag-table.c',
    'source/response-files.c',
    'upgrade/plain-names.c',
    dependencies: [core_input, core_llvm, json_glib],
  ),
  dependencies: [core_input, core_llvm, json_glib],
)
