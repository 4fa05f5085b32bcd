core_base = declare_dependency(
  link_with: static_library('base', 'output.c', 'process.c', 'read.c', 'terminal.c', dependencies: [glib, gio]),
  dependencies: [glib, gio],
)
