# A folder may use only those above it.
subdir('base')
subdir('ir')
subdir('journal')
subdir('arc')
subdir('llvm')
subdir('input')
subdir('check')
subdir('result')
subdir('explain')
subdir('suggest')
subdir('project')
subdir('reduce')
subdir('graph')
subdir('export')

layers = custom_target(
  output: 'layers.checked',
  depfile: 'layers.d',
  command: [find_program('layers.py'), meson.project_source_root(), '@OUTPUT@', '@DEPFILE@'],
  build_by_default: true,
)
