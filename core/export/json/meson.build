core_json = declare_dependency(
  link_with: static_library('json', 'details.c', 'json.c', 'writer.c', dependencies: [core_explain, json_glib]),
  dependencies: [core_explain, json_glib],
)
