report_assets = import('gnome').compile_resources(
  'report-assets',
  'assets.gresource.xml',
  c_name: 'report_assets',
)

core_html = declare_dependency(
  link_with: static_library(
    'html',
    'function-page.c',
    'html.c',
    'index-page.c',
    'report.c',
    report_assets,
    dependencies: core_figure,
  ),
  dependencies: core_figure,
)
