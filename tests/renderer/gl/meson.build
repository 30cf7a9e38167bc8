borrowed = executable('test_borrowed', 'test_borrowed.c', link_with: glad_layer,
                      dependencies: [support, weft_dep, glad, sdl])
engine_tests += {'borrowed': borrowed}
engine_tests += {'uploads': executable('test_uploads', 'test_uploads.c',
                                       dependencies: [support, internals, glad])}
window_tests += {'borrowed': borrowed}
