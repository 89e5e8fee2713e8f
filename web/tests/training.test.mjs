import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { PHONE, playOut, playWorst } from './support/pupil.mjs';
import { SAMPLE, button, keptFiles, link, open, pick, restore, reviewed, savedGame, shows, startSite } from './support/site.mjs';

let site;
before(async () => (site = await startSite()));
after(() => site.stop());

const withGames = (use, options = PHONE) =>
  site.visit('#/library', async (page) => {
    await restore(page, SAMPLE);
    await shows(page, 'The backup is restored');
    await use(page);
  }, options);

async function goOffline(page) {
  await keptFiles(page);
  site.isDown = true;
  await page.context().setOffline(true);
  await page.reload();
}

test('offline, an ending names the move that lets it slip, and is then won; another is held', () =>
  site.visit('#/endgames', async (page) => {
    await goOffline(page);
    await link(page, 'The square: outrun the king').tap();
    await playWorst(page);
    await shows(page, 'That lets the win slip');
    await shows(page, /After 1\.+ \S+, the engine sees no forced win/);
    await button(page, 'Show a right move').tap();
    await shows(page, /Play [a-h][45]\./);
    await playOut(page, 'You won it');
    await shows(page, 'Comes back in 1 day');
    await button(page, 'Next').tap();
    await shows(page, 'Hold the draw');
    await playOut(page, 'You held it');
    await open(page, '#/endgames');
    await link(page, 'The square: outrun the king Try again').waitFor();
    await link(page, 'The square: catch the pawn Passed').waitFor();
    await open(page, '#/endgames?id=nothing');
    await shows(page, 'There is no such ending');
  }, PHONE));

test('a won ending that got away joins the course', () =>
  site.visit('#/play', async (page) => {
    await page.locator('a[href^="#/library?game="]').tap();
    await reviewed(page);
    await open(page, '#/endgames');
    await link(page, 'Your ending against Whiteout level 1').tap();
    await shows(page, 'This was won, until you played 1. e4.');
    await playOut(page, 'You won it');
  }, { ...PHONE, before: savedGame('e2e4 e6e5', { fen: '8/8/4k3/8/8/3K4/4P3/8 w - - 0 1', stop: 'agreed', began: 1 }) }));

test("offline, defence asks both of its questions from the player's games", () =>
  withGames(async (page) => {
    await open(page, '#/defence');
    await goOffline(page);
    const asked = new Set();
    while (asked.size < 2) {
      const question = await page.locator('.said h2', { hasText: '?' }).innerText();
      if (question === 'What is the threat?') await playOut(page, 'Correct');
      else await button(page, 'Safe').tap();
      await shows(page, 'Comes back in');
      await button(page, 'Next').tap();
      asked.add(question);
    }
    assert.ok(asked.has('Is this move safe?'));
  }));

/** Gives up on each exercise of a step, until the session is back. */
async function giveUp(page) {
  const buttons = page.locator('.actions:not(.fresh)').getByRole('button', { name: /^(Show the answer|Safe|Next|Next puzzle)$/, disabled: false });
  for (let tries = 0; tries < 200 && !(await page.locator('.session').count()); tries += 1) await buttons.first().tap({ timeout: 500 }).catch(() => {});
}

test("today's session says why each step is there, survives a reload, and is new tomorrow", () =>
  withGames(async (page) => {
    await open(page, '#/openings');
    await pick(page, 'Import PGN', 'white.pgn', '1. e4 *');
    await shows(page, '1 game in');
    await open(page, '#/train');
    const steps = page.locator('.session li');
    await page.getByLabel('20 min').check();
    await shows(page, /You overlooked \d+ blows/);
    await page.getByLabel('5 min').check();
    await steps.filter({ hasText: 'Defence' }).waitFor({ state: 'detached' });
    const plan = await steps.allInnerTexts();
    assert.deepEqual(plan.map((text) => /^(Your mistakes|Puzzles|Your repertoire|Endgame)/.exec(text)[1]), ['Your mistakes', 'Puzzles', 'Your repertoire', 'Endgame']);

    for (const name of ['Begin', 'Continue']) {
      await link(page, name).tap();
      await page.locator('.board').waitFor();
      await page.reload();
      await giveUp(page);
    }
    await link(page, 'Continue').tap();
    await shows(page, 'What does your repertoire play here?');
    await page.getByLabel('Type a move').fill('e4');
    await page.keyboard.press('Enter');
    await link(page, 'Done').tap();
    await link(page, 'Continue').tap();
    await playOut(page, 'You won it');
    await button(page, 'Next').tap();
    await shows(page, "That is today's work done.");
    assert.equal(await steps.count(), plan.length);

    await page.clock.setFixedTime(Date.now() + 86_400_000);
    await page.reload();
    await link(page, 'Begin').waitFor();
    await shows(page, 'Puzzles that you missed');
  }));

test('a number in the insights leads to its positions, the filters stay, and the report fits one page', () =>
  withGames(async (page) => {
    await open(page, '#/insights');
    await page.getByLabel('Compare with').selectOption('1400–1599');
    const blunders = page.locator('.card', { hasText: 'Blunders per game over time' });
    const [, games, mean] = /(\d+) games.*: ([\d.]+)$/.exec(await blunders.getByRole('button').last().getAttribute('aria-label'));
    await blunders.getByRole('button').last().tap();
    assert.equal(((await blunders.getByRole('link').count()) / games).toFixed(1), mean);
    await blunders.getByRole('link').first().tap();
    await reviewed(page);
    await page.goBack();
    await shows(page, 'lichess players rated 1400–1599');
    await page.getByLabel('Speed', { exact: true }).selectOption('Blitz');
    await shows(page, 'In 7 games');
    await page.getByLabel('Speed', { exact: true }).selectOption('');
    await page.getByLabel('Colour', { exact: true }).selectOption('Black');
    await shows(page, 'Too few games to show a change');
    await page.getByLabel('Colour', { exact: true }).selectOption('');
    await link(page, 'One-page report').tap();
    await shows(page, 'Homework');
    for (const format of ['A4', 'Letter']) {
      const margin = { top: '1cm', bottom: '1cm', left: '1cm', right: '1cm' };
      assert.match((await page.pdf({ format, margin })).toString('latin1'), /\/Type \/Pages\s*\/Count 1\b/);
    }
  }));

test('a link to practise a reason leads on, even without errors of that kind', () =>
  withGames(async (page) => {
    await open(page, '#/train?cause=opposition');
    await shows(page, 'In pawn endings, face the other king');
    await link(page, 'Practise all your mistakes').click();
    await button(page, 'Start').click();
    await shows(page, 'Find a better move.');
  }));
