// A player who asks the native engine what to do in the position on the board.

import { execFileSync } from 'node:child_process';
import { ROOT, type } from './site.mjs';

export const PHONE = { viewport: { width: 390, height: 664 }, hasTouch: true };

const fenOf = (page) => page.locator('.board').getAttribute('data-fen');

/** The first moves of its lines, best first. */
function choices(fen, lines, nodes) {
  const output = String(execFileSync(`${ROOT}target/debug/whiteout`, [`setoption name MultiPV value ${lines}`, `position fen ${fen}`, `go nodes ${nodes}`]));
  return [...new Map([...output.matchAll(/ multipv (\d+) .* pv (\S+)/g)].map(([, rank, move]) => [rank, move])).values()];
}

async function play(page, choose) {
  await page.locator('.board.movable').waitFor();
  const fen = await fenOf(page);
  await type(page, choose(fen));
  await page.locator(`.board:not([data-fen="${fen}"])`).waitFor();
}

export const playBest = (page) => play(page, (fen) => choices(fen, 1, 150_000)[0]);
export const playWorst = (page) => play(page, (fen) => choices(fen, 99, 40_000).at(-1));

/** Plays the best moves until the coach's heading matches `end`. */
export async function playOut(page, end) {
  const ended = page.locator('.said h2', { hasText: end });
  while (!(await ended.count())) {
    await playBest(page);
    await ended.or(page.locator('.board.movable')).first().waitFor();
  }
}
