project(
  'siteplan',
  'c',
  version: '1.1.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=debugoptimized'],
)

gnome = import('gnome')
i18n = import('i18n')
cc = meson.get_compiler('c')
app_id = 'org.siteplan.Siteplan'
po_dir = meson.current_source_dir() / 'po'
root_include = include_directories('.')

# The programs find the library under any prefix, with no ldconfig. Under /usr the loader needs no help.
install_rpath = get_option('prefix') == '/usr' ? '' : get_option('prefix') / get_option('libdir')

add_project_arguments(
  cc.get_supported_arguments(
    '-Wconversion',
    '-Wno-sign-conversion',
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wundef',
    '-Wvla',
    '-Wwrite-strings',
    '-Wno-missing-field-initializers',
    '-Wno-unused-parameter',
    '-fno-semantic-interposition',
  ),
  '-DGETTEXT_PACKAGE="siteplan"',
  '-DSP_APP_ID="@0@"'.format(app_id),
  '-DSP_VERSION="@0@"'.format(meson.project_version()),
  '-DSP_LOCALEDIR="@0@"'.format(get_option('prefix') / get_option('localedir')),
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  language: 'c',
)

gio_dep = dependency('gio-2.0', version: '>= 2.74', include_type: 'system')
json_glib_dep = dependency('json-glib-1.0', version: '>= 1.6', include_type: 'system')
yajl_dep = dependency('yajl', include_type: 'system')
zstd_dep = dependency('libzstd', include_type: 'system')
yaml_dep = dependency('yaml-0.1', include_type: 'system')
csv_dep = cc.find_library('csv', has_headers: 'csv.h')
cgraph_dep = dependency('libcgraph', required: get_option('dot'), include_type: 'system')
gvc_dep = dependency('libgvc', required: get_option('dot'), include_type: 'system')
minpack_dep = dependency('cminpack', include_type: 'system')
math_dep = cc.find_library('m', required: false)
threads_dep = dependency('threads')
pangocairo_dep = dependency('pangocairo', include_type: 'system')
if get_option('gui')
  adwaita_dep = dependency('libadwaita-1', version: '>= 1.2', include_type: 'system')
endif

subdir('po')
subdir('data')
subdir('model')
subdir('widgets')
subdir('app')
if get_option('tests')
  subdir('tests')
endif

install_subdir('docs', install_dir: get_option('datadir') / 'doc/siteplan', strip_directory: true)
if get_option('gui')
  gnome.post_install(
    glib_compile_schemas: true,
    gtk_update_icon_cache: true,
    update_desktop_database: true,
    update_mime_database: true,
  )
endif
