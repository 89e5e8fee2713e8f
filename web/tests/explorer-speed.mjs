// Times the explorer of the player's own games, and the search by position, with 10,000 games in Chromium:
// scripts/with-chromium.sh node web/tests/explorer-speed.mjs GAMES.pgn
// It is a benchmark, not a test: run it on a quiet machine, after `make site`.

import { readFile } from 'node:fs/promises';
import { button, link, open, shows, startSite } from './support/site.mjs';

const GAMES = 10_000;
const games = (await readFile(process.argv[2], 'utf8')).split(/^(?=\[Event )/m).slice(0, GAMES);
const named = (game, index) => game.replace(/^\[(White|Black) .*\n/gm, '').replace('\n', `\n[White "Me"]\n[Black "Rival ${index}"]\n`);
const text = games.map(named).join('');

/** The milliseconds from `act` to the first frame in which the page's text has changed and `selector` matches. */
const timed = (page, act, selector) =>
  page.evaluate(async ([act, selector]) => {
    const shown = () => document.querySelector(selector)?.textContent;
    const [before, start] = [shown(), performance.now()];
    if (act.click) document.querySelector(act.click).click();
    else location.hash = act.hash;
    do await new Promise(requestAnimationFrame);
    while (shown() === undefined || shown() === before);
    return Math.round(performance.now() - start);
  }, [act, selector]);

const site = await startSite();
await site.visit('#/review', async (page) => {
  await page.locator('input[type=file]').setInputFiles({ name: 'games.pgn', mimeType: 'text/plain', buffer: Buffer.from(text) });
  await button(page, 'Add these to my library').click({ timeout: 300_000 });
  await button(page, 'This is me').click({ timeout: 300_000 });
  await page.getByText('Marked as yours').waitFor({ timeout: 300_000 });
  await open(page, '#/analysis');
  await page.reload();
  await page.getByLabel('Engine lines').uncheck();
  await button(page, 'Explorer').click();
  const start = Date.now();
  await page.getByLabel('Whose games').selectOption('My games as White');
  await shows(page, 'games of yours');
  console.log(`${await page.locator('.explorer h2').innerText()}; the first answer of a visit: ${Date.now() - start} ms`);

  const [explorer, search, fens] = [[], [], []];
  for (let ply = 0; ply < 8; ply += 1) {
    await page.locator('.speech[aria-busy=false]').waitFor();
    explorer.push(await timed(page, { click: 'button.explored' }, '.explorer'));
    fens.push((await page.locator('.board').getAttribute('data-fen')).replaceAll(' ', '_'));
  }
  for (const fen of fens) {
    await link(page, 'Study').click();
    await shows(page, 'Collections');
    search.push(await timed(page, { hash: `#/library?fen=${fen}` }, '.shelf li'));
  }
  console.log(`explorer: ${explorer.join(', ')} ms\nsearch by position: ${search.join(', ')} ms`);
});
await site.stop();
