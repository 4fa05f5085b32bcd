core_json = declare_dependency(
  link_with: static_library('json', 'details.c', 'json.c', 'project.c', 'sarif.c', 'stream.c', 'writer.c', dependencies: [core_project, json_glib]),
  dependencies: [core_project, json_glib],
)
