subdir('unit')
subdir('fuzz')
subdir('bench')

# The mutation test compiles this itself. Here it gets the project's warnings and the linter.
static_library('world', 'mutation/world.c')
