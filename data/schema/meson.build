schema_file = files(app_id + '.gschema.xml')
install_data(schema_file, install_dir: get_option('datadir') / 'glib-2.0' / 'schemas')

# The window also finds this copy from its own path, in the build folder and under any prefix.
compiled_schema = custom_target('compiled-schema',
  input: schema_file,
  output: 'gschemas.compiled',
  command: [
    find_program('glib-compile-schemas'), '--strict',
    '--targetdir', '@OUTDIR@', meson.current_source_dir(),
  ],
  install: true,
  install_dir: get_option('datadir') / 'duvet',
)
