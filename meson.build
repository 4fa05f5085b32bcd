project(
  'arcscope',
  ['c', 'cpp'],
  version: '1.0.0',
  meson_version: '>= 1.0',
  default_options: ['c_std=gnu17', 'cpp_std=c++17', 'buildtype=debugoptimized', 'warning_level=2'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  cc.get_supported_arguments(
    '-fvisibility=hidden', # libgvc exports everyday names such as enqueue
    '-Wenum-conversion',
    '-Wno-enum-float-conversion', # clang's part of the above; integer constants are enumerators
    '-Wformat=2',
    '-Wimplicit-fallthrough',
    '-Wmissing-prototypes',
    '-Wold-style-definition',
    '-Wpointer-arith',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wundef',
    '-Wvla',
    '-Wwrite-strings',
  ),
  language: 'c',
)
add_project_arguments('-DARCSCOPE_VERSION="@0@"'.format(meson.project_version()), language: ['c', 'cpp'])

# The APIs of Debian 12. Newer libraries then report nothing as deprecated since, and warn of what Debian 12 lacks.
foreach library, version : {'GLIB': '2_74', 'JSON': '1_6', 'GDK': '4_8', 'ADW': '1_2', 'GTK_SOURCE': '5_6'}
  foreach bound : ['MIN_REQUIRED', 'MAX_ALLOWED']
    add_project_arguments('-D@0@_VERSION_@1@=@0@_VERSION_@2@'.format(library, bound, version), language: 'c')
  endforeach
endforeach

glib = declare_dependency(
  dependencies: [dependency('glib-2.0', version: '>= 2.74', include_type: 'system'), cc.find_library('m')],
  include_directories: include_directories('.'),
)
gio = dependency('gio-unix-2.0', include_type: 'system')
json_glib = dependency('json-glib-1.0', include_type: 'system')

subdir('core')
subdir('data')
subdir('ui')
subdir('app')
subdir('tests')
