core_project = declare_dependency(
  link_with: static_library(
    'project',
    'baseline.c',
    'charge.c',
    'file.c',
    'hotspots.c',
    'sources.c',
    'survey.c',
    'weights.c',
    'wording.c',
    'workers.c',
    dependencies: [core_explain, core_suggest],
  ),
  dependencies: [core_explain, core_suggest],
)
