import js from '@eslint/js';

// The type checker finds undefined names in the source. The tests run in both Node.js and a page.
export default [
  js.configs.recommended,
  { rules: { 'no-undef': 'off', eqeqeq: 'error' } },
  {
    files: ['engine/**/*.js'],
    rules: {
      'no-restricted-syntax': [
        'error',
        { selector: 'ArrayPattern, ObjectPattern', message: "Emscripten's optimiser deletes destructuring." },
      ],
    },
  },
];
