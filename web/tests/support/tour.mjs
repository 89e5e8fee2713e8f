// Walks through every screen, from an empty profile on the first one, and yields each one's name.

import { SAMPLE, button, open, pick, restore, reviewed, shows, submit, type } from './site.mjs';

export async function* tour(page, backup = SAMPLE) {
  await shows(page, 'A chess coach');
  yield 'home';
  if (await button(page, 'More').isVisible()) await button(page, 'More').click();
  await button(page, 'Settings').click();
  yield 'settings';
  await button(page, 'Done').click();

  await open(page, '#/play');
  await button(page, 'New game').click();
  await page.getByLabel('15+10').check();
  yield 'setup';
  await button(page, 'Start game').click();
  for (const [number, move] of ['e4', 'Nf3'].entries()) {
    await type(page, move);
    await shows(page, `Whiteout played ${number + 1}...`);
  }
  await page.locator('.coach .badge').waitFor();
  await page.getByLabel('Type a move').blur();
  yield 'play';

  await open(page, '#/review');
  await submit(page, 'https://lichess.org/@/snow_owl');
  await shows(page, '30 games, 1');
  yield 'import';
  await submit(page, 'https://lichess.org/operaAAA');
  await reviewed(page);
  yield 'summary';
  if (await button(page, 'Details').isVisible()) await button(page, 'Details').click();
  await page.locator('.turning-points button').first().click();
  await page.locator('.speech[aria-busy=false] .mention').first().waitFor();
  yield 'review';
  await open(page, '#/analysis');
  await page.locator('.line:enabled').first().waitFor();
  yield 'analysis';
  await type(page, 'e4 e5 Nf3');
  await page.getByLabel('Type a move').blur();
  if (await button(page, 'Details').isVisible()) await button(page, 'Details').click();
  await page.getByLabel('Your note on').fill('The knight attacks e5.');
  yield 'notes';
  await button(page, 'More tools').click();
  yield 'tools';
  await button(page, 'Done').click();
  await button(page, 'Explorer').click();
  await page.locator('button.explored .name').first().waitFor();
  yield 'explorer';
  await open(page, '#/editor');
  await shows(page, 'White O-O');
  yield 'editor';
  await open(page, '#/study');
  await page.getByLabel('Link to a public lichess study').fill('lichess.org/study/studyAAA');
  await button(page, 'Import').click();
  await shows(page, '2 items');
  yield 'collection';
  await open(page, '#/study');
  await shows(page, '1. e4 e5 2. Nf3');
  yield 'study';

  await open(page, '#/library');
  await restore(page, backup);
  await shows(page, 'The backup is restored');
  yield 'library';
  await open(page, '#/insights');
  await shows(page, 'Accuracy over time');
  yield 'insights';
  await open(page, '#/openings');
  await pick(page, 'Import PGN', 'white.pgn', '1. e4 e5 (1... c5 2. c3) 2. Nf3 Nc6 3. Bc4 *');
  await shows(page, '1 game in');
  await shows(page, 'you score');
  yield 'openings';
  await open(page, '#/drill');
  await shows(page, 'What does your repertoire play here?');
  yield 'drill';
  await open(page, '#/');
  await shows(page, 'Your trend');
  yield 'today';
  await open(page, '#/profiles');
  await shows(page, 'in use');
  yield 'profiles';
  await page.keyboard.press('?');
  await shows(page, 'Show this list');
  yield 'shortcuts';
  await page.keyboard.press('Escape');
  await open(page, '#/train');
  await shows(page, 'due again');
  yield 'train';
  await button(page, 'Start').click();
  await shows(page, 'Find a better move.');
  yield 'card';
  await open(page, '#/puzzles');
  await button(page, 'Show the answer').click();
  await button(page, 'Next puzzle').waitFor();
  yield 'puzzle';

  await open(page, '#/arena');
  await button(page, 'Start').click();
  await page.locator('.thoughts p', { hasText: 'depth' }).last().waitFor();
  yield 'arena';
}
