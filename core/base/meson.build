core_base = declare_dependency(
  link_with: static_library('base', 'drafts.c', 'line-diff.c', 'output.c', 'parallel.c', 'process.c', 'read.c', 'terminal.c', dependencies: [glib, gio]),
  dependencies: [glib, gio],
)
