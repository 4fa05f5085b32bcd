core_suggest = declare_dependency(
  link_with: static_library(
    'suggest',
    'ast-dump.c',
    'ast.c',
    'attributes.c',
    'candidate.c',
    'effects.c',
    'getters.c',
    'kind.c',
    'suggest.c',
    'unretained.c',
    dependencies: core_input,
  ),
  dependencies: core_input,
)
