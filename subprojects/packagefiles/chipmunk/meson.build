project('chipmunk', 'c', default_options: ['warning_level=0', 'werror=false'])
sources = ['src/chipmunk.c']
foreach name : [
  'Arbiter', 'Array', 'BBTree', 'Body', 'Collision', 'Constraint', 'HashSet', 'PolyShape', 'Robust',
  'Shape', 'Space', 'SpaceComponent', 'SpaceHash', 'SpaceQuery', 'SpaceStep', 'SpatialIndex',
]
  sources += 'src/cp@0@.c'.format(name)
endforeach
includes = include_directories('include', is_system: true)
meson.override_dependency('chipmunk', declare_dependency(
  link_with: static_library('chipmunk', sources, c_args: ['-w', '-DNDEBUG', '-D_GNU_SOURCE'],
                            include_directories: includes),
  include_directories: includes,
))
