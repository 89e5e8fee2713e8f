// The sync panel. library/tests/sync.rs tries each fault of the two sites.

import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { NEWEST, chessComGame, lichessGame, pgn } from './support/mock.mjs';
import { button, link, shows, skip, skippableTime, startSite, sync } from './support/site.mjs';

let site;
before(async () => (site = await startSite()));
after(() => site.stop());

const history = (count) => Array.from({ length: count }, (_, index) => lichessGame(`past${String(index).padStart(4, '0')}`, { createdAt: NEWEST - 1000 * index }));

test('skipped games are counted with their reasons, and a slow game comes when it has ended', () =>
  site.visit('#/library', async (page) => {
    const slow = lichessGame('slowGame', { createdAt: NEWEST - 86_400_000, status: 'started', speed: 'correspondence', clock: undefined });
    const coached = chessComGame(500001, { time_class: 'daily', pgn: pgn({ Event: 'Play vs Coach' }) });
    site.services.lichess.set('snow_owl', [...history(3), slow, lichessGame('hordeAAA', { variant: 'horde' })]);
    site.services.chessCom.set('sleet99', { '2025/10': [chessComGame(500002)], '2025/11': [coached] });
    site.services.fail('2025/10', 404, { times: 3 });
    await sync(page, ' @Snow_Owl', 'Sleet99');
    await shows(page, '3 new games from lichess. 1 new game from chess.com.');
    await shows(page, '1 game from lichess skipped: still being played');
    await shows(page, '1 game from lichess skipped: the variant horde is not supported');
    await shows(page, '1 game from chess.com left out of your insights');
    await shows(page, 'chess.com did not send the games of 2025-10');

    slow.status = 'resign';
    await page.reload();
    await shows(page, 'Some games are still to be fetched');
    await button(page, 'Sync').click();
    await shows(page, '1 new game from lichess. 1 new game from chess.com.');
    await page.getByLabel('Speed').selectOption('Correspondence');
    await shows(page, '2 of 6 games');
  }));

test('after a 429 it counts down and goes on, also behind another screen and after a reload', () =>
  site.visit('#/library', async (page) => {
    site.services.lichess.set('snow_owl', history(120));
    site.services.fail('until=', 429);
    await sync(page, 'snow_owl');
    await shows(page, /Going on in \d+ s/);
    await shows(page, '50 new games so far');

    site.services.fail('until=', 429, { isHidden: true });
    await page.reload();
    await shows(page, 'Some games are still to be fetched');
    await button(page, 'Sync').dblclick();
    await shows(page, /Going on in \d+ s/);
    await link(page, 'Review').click();
    await skip(page, 60);
    await link(page, 'Library').click();
    await shows(page, '70 new games from lichess.');
    await shows(page, '120 games');
    assert.equal(site.mostAtOnce, 1);
  }, { before: skippableTime }));

test('a name that is missing or misspelt is not linked, and a sync can be stopped', () =>
  site.visit('#/library', async (page) => {
    await sync(page, '');
    await shows(page, 'Give your name');
    await sync(page, 'snow_oul', 'frost bite');
    await shows(page, /lichess has no player called snow_oul.*A chess.com name has only letters/);
    await sync(page, 'slow');
    await button(page, 'Stop').click();
    await sync(page, 'snow_owl');
    await shows(page, '44 new games from lichess.');
    await page.getByLabel('Your chess.com name').waitFor();
  }));

test('a second tab waits for the sync of the first', () =>
  site.visit('#/library', async (page) => {
    site.services.fail('games/user', 429);
    await sync(page, 'snow_owl');
    await shows(page, /Going on in \d+ s/);
    const second = await page.context().newPage();
    await second.goto(page.url());
    await button(second, 'Sync').click();
    await shows(second, 'Another tab is fetching');
    await page.close();
    await shows(second, '44 new games from lichess.');
  }));

const giveName = async (page, name) => {
  await page.getByLabel('Your lichess or chess.com name').fill(name);
  await page.keyboard.press('Enter');
};

test('one name leads to the review of the latest game, and the next visit brings the new ones', () =>
  site.visit('', async (page) => {
    const [latest, ...earlier] = history(120);
    site.services.lichess.set('snow_owl', earlier);
    earlier[0].players = { white: { user: { name: 'latest_rival' } }, black: { user: { name: 'snow_owl' } } };
    await giveName(page, 'snow_oul');
    await shows(page, 'Neither lichess nor chess.com has a player called snow_oul');
    await giveName(page, 'Snow_Owl');
    await page.locator('.bottom-player', { hasText: 'snow_owl' }).waitFor();
    await shows(page, 'latest_rival');
    await page.goBack();
    await shows(page, '50 new games from lichess.');
    earlier.push(latest);
    await page.reload();
    await shows(page, '1 new game from lichess.');
  }));

test('a name that both sites know is linked only where the player says', () =>
  site.visit('', async (page) => {
    site.services.lichess.set('sleet99', history(1));
    await giveName(page, 'sleet99');
    await button(page, 'chess.com').click();
    await page.locator('.bottom-player', { hasText: 'Sleet99' }).waitFor();
    assert.deepEqual(site.asked.filter((path) => path.includes('/api/games/')), []);
  }));
