figure_dependencies = [core_graph, core_input, dependency('cairo-pdf', include_type: 'system')]
core_figure = declare_dependency(
  link_with: static_library(
    'figure',
    'dot.c',
    'figure.c',
    'fit.c',
    'formats.c',
    'graph-slide.c',
    'length.c',
    'legend.c',
    'listing.c',
    'machines.c',
    'page-layout.c',
    'page.c',
    'panel.c',
    'slide.c',
    'words.c',
    dependencies: figure_dependencies,
  ),
  dependencies: figure_dependencies,
)
