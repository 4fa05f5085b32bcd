core_reduce = declare_dependency(
  link_with: static_library(
    'reduce',
    'control-flow.c',
    'globals.c',
    'instructions.c',
    'property.c',
    'reduce.c',
    'signature.c',
    'test-file.c',
    dependencies: [core_explain, core_input_llvm],
  ),
  dependencies: [core_explain, core_input_llvm],
)
