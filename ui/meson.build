ui_dependencies = [
  dependency('gtk4', version: '>= 4.8', include_type: 'system'),
  dependency('libadwaita-1', version: '>= 1.2', include_type: 'system'),
  dependency('gtksourceview-5', include_type: 'system'),
  glib,
]

ui_sources = files(
  'origin.c',
)

ui_resources = import('gnome').compile_resources('resources', 'arcscope.gresource.xml', c_name: 'ui')

# Linked whole, because nothing refers to the resources by name.
ui = declare_dependency(
  link_whole: static_library('ui', ui_sources, ui_resources, dependencies: ui_dependencies),
  dependencies: ui_dependencies,
)
