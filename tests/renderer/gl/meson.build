borrowed = executable('test_borrowed', 'test_borrowed.c', link_with: glad_layer,
                      dependencies: [support, weft_dep, glad, sdl])
engine_tests += {'borrowed': borrowed}
window_tests += {'borrowed': borrowed}
