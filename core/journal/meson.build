core_journal = declare_dependency(
  link_with: static_library('journal', 'journal.c', 'names.c', 'transitions.c', dependencies: core_ir),
  dependencies: core_ir,
)
