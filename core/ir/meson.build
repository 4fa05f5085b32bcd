core_ir = declare_dependency(
  link_with: static_library(
    'ir',
    'dominators.c',
    'edit.c',
    'function.c',
    'module.c',
    'order.c',
    'print.c',
    'runtime.c',
    'transfer.c',
    dependencies: glib,
  ),
  dependencies: glib,
)
