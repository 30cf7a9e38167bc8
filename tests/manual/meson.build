test('manual_pages', files('test_pages.sh'), env: test_environment, suite: 'source', timeout: 600)
