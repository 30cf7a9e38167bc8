demo_names += 'collisions'
demo_sources += files('collisions.c')

if is_export
  chipmunk = dependency('chipmunk')
else
  chipmunk = cc.find_library('chipmunk', has_headers: 'chipmunk/chipmunk.h', required: false)
endif
if chipmunk.found()
  demo_names += 'chipmunk'
  demo_sources += files('chipmunk.c')
  demo_libraries += chipmunk
endif
