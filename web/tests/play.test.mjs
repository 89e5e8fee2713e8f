import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { after, before, test } from 'node:test';
import { ROOT, button, centre, clickMove, drag, reaches, reviewed, savedGame, shows, startSite } from './support/site.mjs';

let site;
before(async () => (site = await startSite()));
after(() => site.stop());

const SINGLE_THREADED = { kind: 'plain', serviceWorkers: 'block' };
const builds = () => [...new Set(site.fetched.filter((file) => file.endsWith('engine_bg.wasm')))];

async function newGame(page, level, side) {
  await button(page, 'New game').click();
  await page.getByLabel(String(level), { exact: true }).check();
  await page.getByLabel(side, { exact: true }).check();
  await button(page, 'Start game').click();
}

/** Plays the native engine's moves, or with `toLose` a king march, until the game is over. */
async function playOut(page, toLose) {
  const march = toLose ? ['f2f3', 'e1f2', 'f2g3', 'g3h4', 'h4h5', 'g2g4'].join(' ') : '';
  for (let ply = 0; ; ply += 2) {
    await page.locator(`.status.over, .board.movable[data-fen$=" ${ply / 2 + 1}"]`).waitFor();
    if (await page.locator('.status.over').count()) return page.locator('.status').innerText();
    const position = `position fen ${await page.locator('.board').getAttribute('data-fen')}`;
    const commands = toLose ? ['setoption name Skill Level value 1', position, `go depth 1 searchmoves ${march}`] : [position, 'go depth 10'];
    const move = /bestmove (\S+)/.exec(execFileSync(`${ROOT}target/release/whiteout`, commands))[1];
    await (ply % 4 ? drag : clickMove)(page, move);
    if (move[4]) await button(page, `Promote to ${{ q: 'queen', r: 'rook', b: 'bishop', n: 'knight' }[move[4]]}`).click();
  }
}

test('on a plain host the service worker brings threads, and full strength plays a game to its end', () =>
  site.visit('', async (page) => {
    await shows(page, '2 threads');
    await newGame(page, 10, 'White');
    assert.match(await playOut(page, true), /Whiteout wins\s+Checkmate · 0-1/);
    assert.deepEqual(builds(), ['/engine/mt/engine_bg.wasm']);
  }, { kind: 'plain' }));

test('without isolation one thread plays a game to its end, which can then be reviewed', () =>
  site.visit('', async (page) => {
    await shows(page, '1 thread');
    await newGame(page, 1, 'White');
    assert.match(await playOut(page, false), /You win\s+Checkmate · 1-0/);
    await page.getByRole('link', { name: 'Review this game' }).click();
    await reviewed(page);
    assert.deepEqual(builds(), ['/engine/st/engine_bg.wasm']);
  }, SINGLE_THREADED));

for (const [name, options] of [['with threads', {}], ['without threads', SINGLE_THREADED]]) {
  test(`an infinite search stops ${name}, and the bench is the native one`, () =>
    site.visit('#/review', async (page) => {
      await page.locator('[data-state=ready]').waitFor();
      const lines = await page.evaluate(async () => {
        const worker = new Worker('engine/worker.js', { type: 'module' });
        const stopFlag = crossOriginIsolated ? new Int32Array(new SharedArrayBuffer(4)) : undefined;
        const stopUrl = URL.createObjectURL(new Blob(['x']));
        const seen = [];
        worker.postMessage({ type: 'start', threads: 2, stopFlag });
        worker.postMessage({ type: 'run', id: 1, lines: ['setoption name Threads value 2', 'go infinite'], stopUrl });
        worker.postMessage({ type: 'run', id: 2, lines: ['bench 6'] });
        await new Promise((resolve) => {
          worker.onmessage = ({ data }) => {
            if (data.type === 'line') seen.push(data.line);
            if (data.line?.startsWith('info depth 9')) stopFlag ? Atomics.store(stopFlag, 0, 1) : URL.revokeObjectURL(stopUrl);
            if (data.type === 'error' || (data.type === 'done' && data.id === 2)) resolve();
          };
        });
        return seen;
      });
      assert.equal(lines.filter((line) => line.startsWith('bestmove')).length, 1);
      const native = /(\d+) nodes/.exec(execFileSync(`${ROOT}target/release/whiteout`, ['bench', '6']))[1];
      assert.equal(lines.at(-1).split(' ')[0], native);
    }, options));
}

test('the board shows dots, the last move, check and arrows, and it flips', () =>
  site.visit('', async (page) => {
    await page.locator('.square.check').waitFor();
    assert.equal(await page.locator('.square.last').count(), 2);
    await page.mouse.click(...(await centre(page, 'b1')));
    await page.locator('.square.selected').waitFor();
    assert.equal(await page.locator('.square.dot').count(), 2);
    await page.keyboard.press('f');
    await page.locator('.files.flipped').waitFor();
    await drag(page, 'g1f3', 'right');
    await page.locator('.shapes path').waitFor();
    await drag(page, 'h2h4');
    await drag(page, 'c2c3');
    await page.locator('.move', { hasText: 'c3' }).first().waitFor();
    assert.equal(await page.locator('.shapes path').count(), 0);
  }, { before: savedGame('e2e4 e7e6 d2d4 f8b4') }));

test('a promotion by touch can be cancelled or chosen, survives a reload, and can be taken back', () =>
  site.visit('', async (page) => {
    const tap = async (...squares) => {
      for (const square of squares) await page.touchscreen.tap(...(await centre(page, square)));
    };
    await page.locator('.board.movable').waitFor();
    await tap('b7', 'a8');
    await button(page, 'Promote to queen').waitFor();
    await tap('e4');
    await button(page, 'Promote to queen').waitFor({ state: 'detached' });
    await tap('b7', 'a8');
    await button(page, 'Promote to knight').tap();
    await shows(page, 'Whiteout played 5...');
    await page.reload();
    await shows(page, 'bxa8=N');
    await button(page, 'Take back').tap();
    await reaches(page, 'rnbqkb1r/pP');
  }, { before: savedGame('e2e4 d7d5 e4d5 c7c6 d5c6 g8f6 c6b7 h7h6'), hasTouch: true, viewport: { width: 390, height: 844 } }));

test('as Black the engine moves first, and resigning asks once', () =>
  site.visit('', async (page) => {
    await newGame(page, 5, 'Black');
    await shows(page, 'Whiteout played 1.');
    await button(page, 'Resign').click();
    await button(page, 'Sure?').click();
    await shows(page, 'You resigned · 1-0');
  }));

test('a dead worker is replaced and the game goes on', () =>
  site.visit('', async (page) => {
    await shows(page, '2 threads');
    await page.evaluate(() => window.workers.forEach((worker) => worker.terminate()));
    await clickMove(page, 'e2e4');
    await shows(page, 'Whiteout played 1...');
    assert.equal(await page.evaluate(() => window.workers.length), 2);
  }, { before: 'window.workers = []; Worker = class extends Worker { constructor(...args) { super(...args); workers.push(this); } };' }));

test('an engine that cannot be fetched is reported, and can be tried again', async () => {
  site.missing.add('/engine/mt/engine_bg.wasm');
  await site.visit('', async (page) => {
    await clickMove(page, 'e2e4');
    await shows(page, 'The engine could not start');
    site.missing.clear();
    await button(page, 'Try again').click();
    await shows(page, 'Whiteout played 1...');
  });
});

test('a damaged saved game is reported and kept', () =>
  site.visit('', async (page) => {
    await shows(page, 'e2e5 is not a legal move');
    assert.match(await page.evaluate(() => localStorage['whiteout.play.unreadable']), /e2e5/);
  }, { before: savedGame('e2e5') }));
