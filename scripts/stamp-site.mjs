// Tells the service worker which files make up this version of the site: node scripts/stamp-site.mjs FOLDER

import { createHash } from 'node:crypto';
import { readFileSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';

/** What a visit does not need, and so is not kept for offline use. */
const UNKEPT = /^(sw\.js|(THIRD-PARTY|LICENSE|QUICK)\.txt|stockfish\/.*|engine\/(package\.json|whiteout-uci\.mjs))$/;

const folder = process.argv[2];
const read = (/** @type {string} */ name) => readFileSync(path.join(folder, name));

/**
 * @param {string} name
 * @param {RegExp} pattern
 * @param {string} text
 */
function rewrite(name, pattern, text) {
  const before = String(read(name));
  if (!pattern.test(before)) throw new Error(`${name} has no place for its stamp`);
  writeFileSync(path.join(folder, name), before.replace(pattern, () => text));
}

const names = readdirSync(folder, { recursive: true, encoding: 'utf8' })
  .map((name) => name.replaceAll(path.sep, '/'))
  .filter((name) => statSync(path.join(folder, name)).isFile() && !UNKEPT.test(name))
  .sort();
const hashes = () => Object.fromEntries(names.map((name) => [name, createHash('sha256').update(read(name)).digest('base64')]));
const version = createHash('sha256').update(JSON.stringify(hashes())).digest('hex').slice(0, 16);
rewrite('index.html', /name="?build"? content="?\w+"?/, `name="build" content="${version}"`);
rewrite('engine/worker.js', /const VERSION = .*;/, `const VERSION = '${version}';`);
rewrite('sw.js', /const SITE = .*;/, `const SITE = ${JSON.stringify({ version, files: hashes() })};`);
