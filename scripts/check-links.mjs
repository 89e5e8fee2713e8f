// Checks that each relative link in the Markdown files leads to a file, and to a heading that it has.

import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { anchorOf, tokensOf } from './markdown.mjs';

const read = (/** @type {string} */ file) => tokensOf(readFileSync(file, 'utf8'));

/**
 * @param {string} file
 * @param {string} address
 * @returns {boolean}
 */
function leadsSomewhere(file, address) {
  if (URL.canParse(address)) return true;
  const [name, anchor] = address.split('#');
  const target = name ? path.join(path.dirname(file), name) : file;
  return existsSync(target) && (!anchor || read(target).some((token) => token.type === 'heading' && anchorOf(token.text) === anchor));
}

const files = String(execFileSync('git', ['ls-files', '-z', '*.md'])).split('\0').filter(Boolean);
const links = files.flatMap((file) => read(file).flatMap((token) => ('href' in token ? [[file, token.href]] : [])));
const broken = links.filter(([file, address]) => !leadsSomewhere(file, address));
for (const [file, address] of broken) console.error(`${file}: the link to ${address} leads nowhere`);
console.log(`${links.length} links in ${files.length} files, ${broken.length} broken`);
process.exitCode = broken.length > 0 ? 1 : 0;
