scene_sources += files('camera.c', 'following.c', 'sight.c', 'view.c')
features += 'following'
