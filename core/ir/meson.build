core_ir = declare_dependency(
  link_with: static_library(
    'ir',
    'block-roles.c',
    'counterpart.c',
    'dfs.c',
    'dominators.c',
    'edit.c',
    'function.c',
    'module.c',
    'print.c',
    'runtime.c',
    'transfer.c',
    dependencies: glib,
  ),
  dependencies: glib,
)
