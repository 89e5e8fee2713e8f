import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { after, before, test } from 'node:test';
import { says } from './support/review.mjs';
import { ROOT, button, clickMove, download, drag, link, open, reaches, reviewed, savedGame, shows, startSite, type } from './support/site.mjs';

let site;
before(async () => (site = await startSite()));
after(() => site.stop());

const SINGLE_THREADED = { kind: 'plain', serviceWorkers: 'block' };
const builds = () => [...new Set(site.fetched.filter((file) => file.endsWith('engine_bg.wasm')))];

async function newGame(page, level, side, ...others) {
  await button(page, 'New game').click();
  for (const name of [String(level), side, ...others]) await page.getByLabel(name, { exact: true }).check();
  await button(page, 'Start game').click();
}

/** Plays the native engine's moves, or with `toLose` a king march, until the game is over. */
async function playOut(page, toLose) {
  const march = toLose ? ['f2f3', 'e1f2', 'f2g3', 'g3h4', 'h4h5', 'g2g4'].join(' ') : '';
  for (let ply = 0; ; ply += 2) {
    await page.locator(`.status.over, .board.movable[data-fen*=" w "][data-fen$=" ${ply / 2 + 1}"]`).first().waitFor();
    if (await page.locator('.status.over').count()) return page.locator('.status').innerText();
    const position = `position fen ${await page.locator('.board').getAttribute('data-fen')}`;
    const commands = toLose ? ['setoption name Skill Level value 1', position, `go depth 1 searchmoves ${march}`] : [position, 'go depth 10'];
    const move = /bestmove (\S+)/.exec(execFileSync(`${ROOT}target/debug/whiteout`, commands))[1];
    await (ply % 4 && !move[4] ? drag : clickMove)(page, move);
    if (move[4]) await button(page, `Promote to ${{ q: 'queen', r: 'rook', b: 'bishop', n: 'knight' }[move[4]]}`).click();
  }
}

test('on a plain host the service worker brings threads, and full strength plays a game to its end', () =>
  site.visit('#/play', async (page) => {
    await shows(page, '2 threads');
    await newGame(page, 10, 'White');
    assert.match(await playOut(page, true), /Whiteout wins\s+Checkmate · 0-1/);
    assert.deepEqual(builds(), ['/engine/mt/engine_bg.wasm']);
  }, { kind: 'plain' }));

test('the tree search plays a game to its end, and is still the opponent after a reload', () =>
  site.visit('#/play', async (page) => {
    await newGame(page, 'Tree search', 'White');
    assert.match(await playOut(page, true), /Whiteout wins\s+Checkmate · 0-1/);
    await page.reload();
    await shows(page, 'tree search');
  }));

test('without isolation one thread plays a game to its end, which can then be reviewed', () =>
  site.visit('#/play', async (page) => {
    await shows(page, '1 thread');
    await newGame(page, 1, 'White');
    assert.match(await playOut(page, false), /You win\s+Checkmate · 1-0/);
    await page.getByRole('link', { name: 'Review this game' }).click();
    await reviewed(page);
    await link(page, 'Library').click();
    await page.locator('.game-row', { hasText: 'Won' }).waitFor();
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
      const native = /(\d+) nodes/.exec(execFileSync(`${ROOT}target/debug/whiteout`, ['bench', '6']))[1];
      assert.equal(lines.at(-1).split(' ')[0], native);
    }, options));
}

test('as Black the engine moves first, resigning asks once, and an easier level is offered', () =>
  site.visit('#/play', async (page) => {
    await newGame(page, 5, 'Black');
    await shows(page, 'Whiteout played 1.');
    await button(page, 'Resign').click();
    await button(page, 'Yes, resign').click();
    await shows(page, 'You resigned · 1-0');
    await button(page, 'Try level 4').dblclick();
    await shows(page, 'level 4, about 1250');
    await shows(page, 'Whiteout played 1.');
  }));

test('a game is stored once, whatever the day of its review and whatever is taken back', () =>
  site.visit('#/play', async (page) => {
    const games = async () => {
      await open(page, '#/library');
      await page.locator('.game-row', { hasText: 'Won' }).first().waitFor();
      return page.locator('.game-row').count();
    };
    await type(page, 'Ra8');
    assert.equal(await games(), 1);
    await page.evaluate((later) => void (Date.now = () => later), Date.now() + 2 * 86_400_000);
    await open(page, '#/play');
    await button(page, 'Take back').click();
    await type(page, 'Rb8');
    await page.locator('a[href^="#/library?game="]', { hasText: 'Review this game' }).waitFor();
    await page.reload();
    await page.locator('a[href^="#/library?game="]', { hasText: 'Review this game' }).click();
    await page.locator('.review .move', { hasText: 'Rb8#' }).waitFor();
    assert.equal(await games(), 1);
  }, { before: savedGame('e5e6 d8e8', { fen: '3k4/8/8/4K3/8/8/8/RR6 w - - 0 1' }) }));

test('a dead worker is replaced and the game goes on', () =>
  site.visit('#/play', async (page) => {
    await shows(page, '2 threads');
    await page.evaluate(() => (window.killed = window.workers.map((worker) => worker.terminate()).length));
    await clickMove(page, 'e2e4');
    await shows(page, 'Whiteout played 1...');
    assert.ok(await page.evaluate(() => window.workers.length > window.killed));
  }, { before: 'window.workers = []; Worker = class extends Worker { constructor(...args) { super(...args); workers.push(this); } };' }));

test('an engine that cannot be fetched is reported, and can be tried again', async () => {
  site.missing.add('/engine/mt/engine_bg.wasm').add('/engine/st/engine_bg.wasm');
  await site.visit('#/play', async (page) => {
    await clickMove(page, 'e2e4');
    await shows(page, 'The engine could not start');
    site.missing.clear();
    await button(page, 'Try again').click();
    await shows(page, 'Whiteout played 1...');
  });
});

test('a damaged saved game is reported and kept', () =>
  site.visit('#/play', async (page) => {
    await shows(page, 'e2e5 is not a legal move');
    assert.match(await page.evaluate(() => localStorage['whiteout.play.unreadable']), /e2e5/);
  }, { before: savedGame('e2e5') }));

const seconds = async (page, player) => (await page.locator(`.${player}-player .clock`).innerText()).split(':').reduce((sum, part) => sum * 60 + Number(part), 0);

test('a game with clocks is played by keyboard, and comes back after a reload with its settings', () =>
  site.visit('#/play', async (page) => {
    await button(page, 'Settings').click();
    for (const name of ['Dark', 'Wood']) await page.getByLabel(name).check();
    await page.getByLabel('Evaluation bar').first().uncheck();
    await button(page, 'Done').click();
    await newGame(page, 4, 'White', '5+0');
    await type(page, 'Ke2');
    await page.locator('.move-box p', { hasText: 'Ke2' }).waitFor();
    await type(page, 'nf3');
    await shows(page, 'Whiteout played 1...');
    await page.locator('.bottom-player .clock.running', { hasText: /4:5[0-7]/ }).waitFor();
    await page.reload();
    await shows(page, 'Whiteout played 1...');
    assert.ok((await seconds(page, 'bottom')) < 299);
    assert.equal(await page.locator('html[data-theme=Dark][data-board=Wood]').count(), 1);
    assert.equal(await page.locator('.eval-bar').count(), 0);
    assert.match(await download(page, 'PGN'), /TimeControl "300[^]*1\. Nf3 \{ ?\[%clk/);
  }));

for (const [fen, ending] of [['4k3/7r/8/8/8/8/P7/4K3', 'Whiteout wins'], ['4k3/8/8/8/8/8/P7/4K3', 'Draw']]) {
  test(`a fallen flag in ${fen} gives: ${ending}`, () =>
    site.visit('#/play', (page) => page.locator('.status.over', { hasText: ending }).waitFor(), {
      before: savedGame('a2a3 e8e7', { fen: `${fen} w - - 0 1`, control: [60000, 0], clocks: [900, 60000] }),
    }));
}

test('a premove is played as soon as the engine has moved', async () => {
  site.missing.add('/engine/mt/engine_bg.wasm').add('/engine/st/engine_bg.wasm');
  await site.visit('#/play', async (page) => {
    await shows(page, 'The engine could not start');
    await clickMove(page, 'e2e4');
    await drag(page, 'g1f3');
    await page.locator('.square.premove').nth(1).waitFor();
    site.missing.clear();
    await button(page, 'Try again').click();
    await shows(page, 'Whiteout played 2...');
    assert.equal(await page.locator('.move').nth(2).innerText(), 'Nf3');
  });
});

test('a hint gives the idea, the piece and the move, and the coach offers to take a blunder back', () =>
  site.visit('#/play', async (page) => {
    await page.locator('.odds', { hasText: /Win [6-9]\d%/ }).waitFor();
    await button(page, 'Hint').click();
    await says(page, 'There is a tactic here');
    await button(page, 'Hint').click();
    await says(page, 'Move the knight on f3.');
    await button(page, 'Hint').click();
    await says(page, /Play (3\. )?Nxh4.*queen/);
    await page.locator('.shapes path.green').waitFor();
    await clickMove(page, 'a2a3');
    await shows(page, 'Whiteout played 3...');
    await button(page, 'Best line').click();
    await reaches(page, 'rnb1kbnr/pppp1ppp/8/4p3/4P2N');
    await button(page, 'Back to the game').click();
    await button(page, 'Take it back').click();
    await reaches(page, 'rnb1kbnr/pppp1ppp/8/4p3/4P2q/5N2/PPPP');
    await button(page, 'Draw').click();
    await shows(page, 'Draw agreed');
    await button(page, 'Rematch').click();
    await shows(page, 'Whiteout played 1.');
  }, { before: savedGame('e2e4 e7e5 g1f3 d8h4') }));

test('a game starts from Chess960 or from a FEN, and a bad FEN is named', () =>
  site.visit('#/play', async (page) => {
    await newGame(page, 2, 'Black', 'Chess960');
    await shows(page, 'Whiteout played 1.');
    await newGame(page, 2, 'White', 'Position');
    await shows(page, 'the FEN is not valid');
    await page.getByLabel('FEN').fill('4k3/8/4K3/8/8/8/8/R7 w - - 0 1');
    await button(page, 'Start game').click();
    await type(page, 'Ra8');
    await shows(page, 'Checkmate · 1-0');
  }));

test('the coach shows the threat without touching the game', () =>
  site.visit('#/play', async (page) => {
    await button(page, 'What is the threat?').click();
    await says(page, /Black threatens.*f2/);
    await button(page, 'Show the threat').click();
    await page.locator('.step-count').waitFor();
    await page.keyboard.press('Escape');
    await page.locator('.board.movable').waitFor();
    assert.equal(await page.locator('.move').count(), 6);
  }, { before: savedGame('e2e4 e7e5 b1c3 f8c5 a2a3 d8h4') }));

test('a double tap takes back one move, and a replaced game can be brought back', () =>
  site.visit('#/play', async (page) => {
    await button(page, 'Take back').dblclick();
    await newGame(page, 2, 'White');
    await shows(page, 'Move a piece to begin');
    await button(page, 'Last game').click();
    await shows(page, 'Whiteout played 1... e5');
  }, { before: savedGame('e2e4 e7e5 g1f3 b8c6') }));

test('an opponent can have any rating, and the adaptive one gets weaker after a loss', () =>
  site.visit('#/play', async (page) => {
    const begin = async (kind, choose) => {
      await button(page, 'New game').click();
      await page.getByLabel(kind, { exact: true }).check();
      await choose?.();
      await button(page, 'Start game').click();
    };
    await begin('Rating', () => page.getByLabel("The opponent's rating").fill('1380'));
    await page.reload();
    await page.locator('.top-player', { hasText: 'about 1380' }).waitFor();
    await begin('Adaptive');
    await shows(page, 'adaptive, about 1000');
    await type(page, 'e4');
    await shows(page, 'Whiteout played 1...');
    await button(page, 'Resign').click();
    await button(page, 'Yes, resign').click();
    await page.locator('a[href^="#/library?game="]').waitFor();
    await button(page, 'Rematch').click();
    await shows(page, /adaptive, about 8\d0/);
  }));
