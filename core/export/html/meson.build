html_assets = import('gnome').compile_resources('html-assets', 'assets.gresource.xml', c_name: 'html_assets')

# With zlib, packing the pages' data takes a sixth of a report's time.
html_dependencies = [core_figure, core_json, core_project, json_glib, dependency('libdeflate', include_type: 'system')]
core_html = declare_dependency(
  link_with: static_library(
    'html',
    'addresses.c',
    'constants.c',
    'export.c',
    'html.c',
    'listings.c',
    'pictures.c',
    'report-index.c',
    'report-page.c',
    'report.c',
    'shapes.c',
    'viewer.c',
    'views.c',
    html_assets,
    dependencies: html_dependencies,
  ),
  dependencies: html_dependencies,
)
