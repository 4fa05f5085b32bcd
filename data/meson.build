application_id = 'org.arcscope.Arcscope'
data_dir = get_option('prefix') / get_option('datadir')
settings_schema = files(application_id + '.gschema.xml')

install_subdir('examples', install_dir: data_dir / 'arcscope')
install_subdir('gnustep', install_dir: data_dir / 'arcscope')
install_data(settings_schema, install_dir: data_dir / 'glib-2.0' / 'schemas')
install_data(application_id + '.svg', install_dir: data_dir / 'icons' / 'hicolor' / 'scalable' / 'apps')
install_data(application_id + '.mime.xml', rename: application_id + '.xml', install_dir: data_dir / 'mime' / 'packages')
install_data(application_id + '.metainfo.xml', install_dir: data_dir / 'metainfo')
install_data(application_id + '.desktop', install_dir: data_dir / 'applications')
install_data('arcscope.bash', rename: 'arcscope', install_dir: data_dir / 'bash-completion' / 'completions')
install_data('NOTICE', install_dir: data_dir / 'doc' / 'arcscope')
install_man(configure_file(input: 'arcscope.1.in', output: '@BASENAME@', configuration: {'version': meson.project_version()}))

meson.add_install_script('refresh-caches.sh', get_option('datadir'))
