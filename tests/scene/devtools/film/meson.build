plain_tests += {'film': executable('test_film', 'test_film.c', dependencies: [support, weft_dep],
                                   c_args: '-DWRITES_WEBP=@0@'.format((webp_writer.length() > 0).to_int()))}
test('film_command', files('test_command.sh'), env: test_environment, depends: weft_command, suite: 'tools',
     timeout: 600)
