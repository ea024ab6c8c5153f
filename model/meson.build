model_sources = files('sp-inline.c')
model_args = ['-DG_LOG_DOMAIN="Siteplan"', '-DSP_INSIDE_MODEL']

subdir('base')
subdir('target')
subdir('workload')
subdir('placement')
subdir('route')
subdir('time')
subdir('schedule')
subdir('cost')
subdir('timeline')
subdir('constraints')
subdir('check')
subdir('document')
subdir('io')
subdir('formats')
subdir('compare')
subdir('diagram')
subdir('fit')
subdir('generators')
subdir('place')
subdir('sweep')
subdir('why')
subdir('api')

symbol_map = configure_file(
  input: 'siteplan.map.in',
  output: 'siteplan.map',
  configuration: {'VERSION': meson.project_version()},
)

libsiteplan = shared_library(
  'siteplan-1',
  model_sources,
  target_resources,
  c_args: model_args,
  override_options: get_option('optimization') == '2' ? ['optimization=3'] : [],
  include_directories: root_include,
  dependencies: [gio_dep, json_glib_dep, yajl_dep, yaml_dep, zstd_dep, csv_dep, cgraph_dep, minpack_dep, math_dep, threads_dep],
  link_args: ['-Wl,-Bsymbolic-functions', '-Wl,--version-script=' + meson.current_build_dir() / 'siteplan.map'],
  link_depends: symbol_map,
  version: meson.project_version(),
  install: true,
)

model_dep = declare_dependency(
  link_with: libsiteplan,
  include_directories: root_include,
  dependencies: [gio_dep, json_glib_dep, math_dep],
)

public_include = include_directories('include')
public_headers = files(
  'include/siteplan.h',
  'include/sp-analysis.h',
  'include/sp-attributes.h',
  'include/sp-cost.h',
  'include/sp-document.h',
  'include/sp-error.h',
  'include/sp-problem.h',
  'include/sp-result.h',
  'include/sp-search.h',
  'include/sp-site.h',
  'include/sp-sources.h',
  'include/sp-target.h',
  'include/sp-value.h',
  'include/sp-workload.h',
)
install_headers(public_headers, subdir: 'siteplan-1')

# Given as text, so that the libraries that only libsiteplan uses stay out of a user's build.
import('pkgconfig').generate(
  name: 'Siteplan',
  filebase: 'siteplan-1',
  description: 'Costs and placements for multi-chip accelerator meshes',
  version: meson.project_version(),
  requires: 'gio-2.0 >= 2.74',
  libraries: ['-L${libdir}', '-lsiteplan-1'],
  subdirs: 'siteplan-1',
)

# The scanner runs a program that loads the library, which a sanitizer's runtime gets in the way of.
introspection = get_option('introspection').disable_auto_if(get_option('b_sanitize') != 'none')
has_introspection = dependency('gobject-introspection-1.0', required: introspection).found()
introspection_data = []
if has_introspection
  introspection_data = gnome.generate_gir(
    libsiteplan,
    sources: [public_headers, model_sources],
    namespace: 'Siteplan',
    nsversion: '1',
    identifier_prefix: 'Sp',
    symbol_prefix: 'sp',
    header: 'siteplan.h',
    export_packages: 'siteplan-1',
    includes: 'Gio-2.0',
    extra_args: '--quiet',
    install: true,
  )
  install_data('python/Siteplan.py', install_dir: get_option('pythondir') / 'gi/overrides')
endif

subdir('reference')
