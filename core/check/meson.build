check_dependencies = [core_ir, core_input, gio, json_glib]
core_check = declare_dependency(
  link_with: static_library(
    'check',
    'align.c',
    'check.c',
    'cross.c',
    'effects.c',
    'findings.c',
    'likeness.c',
    'objects.c',
    'outlook.c',
    'plan.c',
    'pools.c',
    'runtime-calls.c',
    'tally.c',
    'traces.c',
    'trail.c',
    'walk.c',
    'weak.c',
    dependencies: check_dependencies,
  ),
  dependencies: check_dependencies,
)
