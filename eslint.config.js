import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['dist', 'target'] },
  js.configs.recommended,
  { files: ['web/register.js', 'examples/**', 'web/tests/**'], languageOptions: { globals: globals.browser } },
  { files: ['web/sw.js', 'engine-wasm/js/*.js'], languageOptions: { globals: globals.worker } },
  { files: ['**/*.mjs'], languageOptions: { globals: globals.node } },
];
