fuzz_readers = files('readers.c', 'rules.c')

# fuzz.sh configures such a build. The mutator's branches are no coverage of Weft.
if ' '.join(get_option('c_args')).contains('fuzzer-no-link')
  mutation = static_library('mutation', 'mutation.c', c_args: '-fno-sanitize=fuzzer-no-link',
                            dependencies: [support, internals])
  executable('fuzzer', 'fuzzer.c', fuzz_readers, link_with: mutation,
             link_args: '-fsanitize=fuzzer', dependencies: [support, internals])
endif

plain_tests += {
  'fuzz_replay': executable(
    'test_replay', 'test_replay.c', fuzz_readers,
    c_args: '-DHAS_EVERY_FORMAT=@0@'.format((get_option('skeletons').allowed() and not is_export).to_int()),
    dependencies: [support, weft_dep],
  ),
  'fuzz_calls': executable(
    'test_calls', 'test_calls.c', 'arguments.c', 'content_calls.c', 'engine_calls.c',
    'getter_calls.c', 'node_calls.c', 'rules.c',
    # Descriptors are filled in order, and a field of any type may be given as {0}.
    c_args: cc.get_supported_arguments('-Wno-missing-field-initializers', '-Wno-missing-braces'),
    dependencies: [support, weft_dep],
  ),
}
