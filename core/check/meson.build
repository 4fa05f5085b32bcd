check_dependencies = [core_ir, core_input, gio, json_glib]
core_check = declare_dependency(
  link_with: static_library(
    'check',
    'abstract-state.c',
    'align.c',
    'check.c',
    'cross.c',
    'effects.c',
    'findings.c',
    'liveness.c',
    'objects.c',
    'path-tree.c',
    'pools.c',
    'product.c',
    'runtime-calls.c',
    'search.c',
    'segments.c',
    'similarity.c',
    'weak.c',
    dependencies: check_dependencies,
  ),
  dependencies: check_dependencies,
)
