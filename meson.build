project(
  'weft', 'c',
  version: '0.2.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: [
    'c_std=c11', 'cpp_std=c++17', 'warning_level=3', 'buildtype=debugoptimized',
    'default_library=both',
    # The wraps have sources only once ./dev export has fetched them, and only it uses them.
    'wrap_mode=nofallback',
  ],
)

cc = meson.get_compiler('c')
is_export = meson.get_external_property('weft_export', false)
add_project_arguments(
  '-D_XOPEN_SOURCE=700',
  cc.get_supported_arguments(
    '-Wconversion', '-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wformat=2',
    '-Wno-format-nonliteral', '-Wundef', '-Wvla', '-Wwrite-strings', '-Wcast-qual',
    # Every batching level must round alike, so the compiler may not fuse multiplies and adds.
    '-ffp-contract=off',
  ),
  is_export ? [] : cc.get_supported_arguments('-fno-semantic-interposition'),
  # Zero is every field's default. Unlike GCC, Clang warns of this inside a designated initialiser.
  cc.get_id() in ['clang', 'emscripten'] ? '-Wno-missing-field-initializers' : [],
  # MinGW's isfinite() and its kin convert their argument to every floating type.
  host_machine.system() == 'windows' ? '-Wno-float-conversion' : [],
  get_option('simd') ? [] : '-DWEFT_NO_SIMD',
  language: 'c',
)

libm = cc.find_library('m', required: false)
sdl = dependency('sdl2', version: '>= 2.24', include_type: 'system')
stb = dependency('stb', include_type: 'system').partial_dependency(compile_args: true, includes: true)
xxhash = dependency('libxxhash', include_type: 'system')
zlib = dependency('zlib', include_type: 'system')
zstd = dependency('libzstd', required: get_option('zstd'), include_type: 'system')
jansson = dependency('jansson', include_type: 'system')
libxml = dependency('libxml-2.0', include_type: 'system')
libplist = dependency('libplist-2.0', include_type: 'system')

# Internal headers are named by their path from here. ./dev lint checks which folder uses which.
source_root = include_directories('.')
layer_options = {'pic': not is_export, 'gnu_symbol_visibility': 'hidden'}
subdir('engine')
subdir('shaders')
subdir('renderer')
subdir('scene')

layers = [scene_layer, renderer_layer, glad_layer, engine_layer, stb_layer]
libraries = [engine_libraries, scene_libraries, libm]

# ./dev export links a game with the layers and the wraps themselves, and installs nothing.
subdir('packaging/export')
if is_export
  weft_dep = declare_dependency(
    sources: program_resources,
    link_with: layers,
    include_directories: [engine_public, renderer_public, scene_public],
    dependencies: libraries,
  )
  subdir('demos')
  if host_machine.system() != 'emscripten'
    subdir('tools')
  endif
  if get_option('tests').enabled()
    cmocka = dependency('cmocka', include_type: 'system')
    subdir('tests')
  endif
  subdir_done()
endif

# With both libraries, `weft` ends up as the shared one.
if get_option('default_library') != 'shared'
  subdir('packaging/archive')
  archive = static_library('weft', kwargs: archive_contents, dependencies: libraries, install: true)
  weft = archive
endif
if get_option('default_library') != 'static'
  exports = meson.current_source_dir() / 'packaging/exports.map'
  weft = shared_library(
    'weft',
    link_whole: layers,
    dependencies: libraries,
    link_args: cc.get_supported_link_arguments('-Wl,--version-script=' + exports),
    link_depends: exports,
    version: '1.0.0',
    soversion: 1,
    install: true,
  )
endif
weft_dep = declare_dependency(
  link_with: weft,
  include_directories: [engine_public, renderer_public, scene_public],
  dependencies: libm,
)
meson.override_dependency('weft', weft_dep)

optional_features = {
  'truetype': has_truetype,
  'audio': mixer.found(),
  'skeletons': get_option('skeletons').allowed(),
  'tiff': tiff.found(),
  'webp': webp.found(),
  'zstd': zstd.found(),
}
summary(optional_features + {'simd': get_option('simd')}, bool_yn: true)

subdir('demos')
subdir('tools')
subdir('packaging')

# A game that has Weft as a subproject gets Weft's own tests only by asking.
wants_tests = get_option('tests').disable_auto_if(meson.is_subproject())
cmocka = dependency('cmocka', include_type: 'system',
                    required: get_option('bench') ? true : wants_tests)
if cmocka.found()
  subdir('tests')
  if get_option('bench')
    subdir('tests/bench')
  endif
endif
