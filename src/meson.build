configure_file(output: 'config.h', configuration: {
  'DUVET_APP_ID': '"@0@"'.format(app_id),
  'DUVET_VERSION': '"@0@"'.format(meson.project_version()),
  'DUVET_LOCALEDIR': '"@0@"'.format(get_option('prefix') / get_option('localedir')),
})
src_include = include_directories('.')

subdir('base')
subdir('tree')
subdir('scan')
subdir('formats')
subdir('query')
subdir('fileops')
subdir('layout')
subdir('shade')
subdir('render')
subdir('document')
subdir('cli')
if gui
  subdir('ui')
endif
