// licences.mjs PACKAGE[,PACKAGE]: prints the licences of everything that goes into those packages.

import { execFileSync } from 'node:child_process';
import { readFileSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';

/**
 * @param {string[]} args
 * @returns {string}
 */
const cargo = (args) => String(execFileSync('cargo', [...args, '--locked'], { maxBuffer: 2 ** 28 }));

const roots = process.argv[2].split(',').flatMap((name) => ['-p', name]);
const tree = cargo(['tree', ...roots, '--all-features', '--target', 'all', '--edges', 'normal,no-proc-macro', '--prefix', 'none']);
const used = new Set(tree.split('\n').map((line) => line.split(' ').slice(0, 2).join(' ')));
/** @type {{name: string, version: string, license: string, source: string | null, manifest_path: string}[]} */
const packages = JSON.parse(cargo(['metadata', '--format-version', '1', '--all-features'])).packages;

/** @type {Map<string, string[]>} */
const usersByText = new Map();
for (const { name, version, license, source, manifest_path: manifest } of packages) {
  if (!source || !used.has(`${name} v${version}`)) continue;
  const files = readdirSync(dirname(manifest), { withFileTypes: true }).filter((file) => file.isFile() && /^(licen[cs]e|copying|notice)/i.test(file.name));
  const texts = files.map((file) => readFileSync(join(dirname(manifest), file.name), 'utf8').trim());
  for (const text of texts.length > 0 ? texts : [`Licence: ${license}`]) {
    usersByText.set(text, [...(usersByText.get(text) ?? []), `${name} ${version}`]);
  }
}

console.log(`The opening names are from lichess (CC0). Rust's standard library is under MIT or Apache-2.0.
Static Linux builds hold musl (MIT, copyright Rich Felker and others), or if made without rustup the GNU C
Library (LGPL-2.1), which Whiteout's source lets you link afresh.
The site's Classic pieces are by Cburnett and Rfc1394, adapted for cm-chessboard (CC BY-SA 3.0). We have outlined
and coloured the Bold ones, from Font Awesome Free (CC BY 4.0), and the Carved ones, by Skoll of game-icons.net (CC BY 3.0).
The icons are Lucide's (ISC, copyright Lucide Contributors; parts from Feather, MIT, copyright Cole Bemis).`);
for (const [text, users] of usersByText) console.log(`\n${'='.repeat(78)}\n${users.join(', ')}\n\n${text}`);
