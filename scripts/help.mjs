// Turns the players' guide into the site's Help page: node scripts/help.mjs FOLDER

import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { Marked } from 'marked';
import { anchorOf, tokensOf } from './markdown.mjs';

const site = process.argv[2];
const guide = readFileSync('docs/guide.md', 'utf8');
const tokens = tokensOf(guide);

for (const token of tokens) {
  if (token.type === 'image') cpSync(path.join('docs', token.href), path.join(site, 'help', token.href));
  if (token.type === 'link' && !token.href.startsWith('#') && !URL.canParse(token.href)) {
    throw new Error(`the guide links to ${token.href}, which the site does not have`);
  }
}

const marked = new Marked({
  renderer: { heading: ({ depth, text }) => `<h${depth} id="${anchorOf(text)}">${text}</h${depth}>\n` },
  walkTokens(token) {
    if (token.type === 'image') token.href = `help/${token.href}`;
  },
});

/** @type {Record<string, string>} */
const parts = {
  // The site's first sheet has its colours and type.
  styles: /<link rel="stylesheet"[^>]*>/.exec(readFileSync(path.join(site, 'index.html'), 'utf8'))?.[0] ?? '',
  contents: tokens.map((token) => (token.type === 'heading' && token.depth === 2 ? `<a href="#${anchorOf(token.text)}">${token.text}</a>` : '')).join(''),
  guide: marked.parse(guide, { async: false }),
  licences: existsSync(path.join(site, 'THIRD-PARTY.txt')) ? '<a href="LICENSE.txt">Licence</a> · <a href="THIRD-PARTY.txt">Third-party licences</a>' : '',
};
if (!parts.styles) throw new Error('index.html has no style sheet');
cpSync('web/style/help.css', path.join(site, 'help/help.css'));
writeFileSync(path.join(site, 'help.html'), readFileSync('web/help.html', 'utf8').replace(/<!-- (\w+) -->/g, (_, name) => parts[name]));
