test('folders', files('test_folders.sh'), env: test_environment, depends: weft_command,
     suite: 'source', timeout: 600)
