// The same short visit in every browser engine. scripts/with-browsers.sh installs them.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { after, before, test } from 'node:test';
import { ISOLATION, readStatic } from '../../scripts/serve.mjs';
import { startChromium, startFirefox, startWebKit, until } from './support/browsers.mjs';
import { ROOT } from './support/site.mjs';

const GAME = Buffer.from('1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0\n\n').toString('base64url');
const skip = process.platform !== 'linux' && 'it is set up only on Linux';

const builds = new Set();
const server = createServer(async (request, response) => {
  const [, kind, file] = /^\/([^/]*)([^?]*)/.exec(request.url);
  if (file.endsWith('engine_bg.wasm')) builds.add(file.split('/')[2]);
  const { status, type, body } = await readStatic(`${ROOT}dist`, file);
  response.writeHead(status, { 'Content-Type': type, 'Cache-Control': 'no-cache', ...(kind === 'isolated' && ISOLATION) }).end(body);
});
before(() => once(server.listen(0, '127.0.0.1'), 'listening'));
after(() => server.close().closeAllConnections());

async function visit(browser, host) {
  const find = (selector) => `document.querySelector(${JSON.stringify(selector)})`;
  const sees = (selector) => until(() => browser.evaluate(`!!${find(selector)} && !window.isLeaving`), selector);
  const reload = () => browser.evaluate('void (window.isLeaving = true, setTimeout(() => location.reload()))');
  const move = async (column, from, to) => {
    const { x, y, width } = await browser.evaluate(`${find('.board')}.getBoundingClientRect().toJSON()`);
    for (const rank of [from, to]) await browser.click(x + ((column + 0.5) * width) / 8, y + ((8.5 - rank) * width) / 8);
  };

  await browser.open(`http://127.0.0.1:${server.address().port}/${host}/#/play`);
  await sees('[data-state=ready]');
  await move(4, 2, 4);
  await sees('.board.movable[data-fen$=" 2"]');
  await reload();
  await sees('.board.movable[data-fen$=" 2"]');
  await move(0, 2, 3);
  await sees('.board.movable[data-fen$=" 3"]');
  const status = await browser.evaluate(`${find('.engine-status')}.textContent`);

  await browser.evaluate(`void (location.hash = '#/review?pgn=${GAME}&ply=6')`);
  for (const next of [reload, () => {}]) {
    await sees('main.review[aria-busy=false]');
    await until(() => browser.evaluate(`/blunder/i.test(${find('.coach')}.textContent)`), 'the verdict on 3... Nf6');
    await next();
  }
  return { threads: parseInt(status), cores: await browser.evaluate('navigator.hardwareConcurrency') };
}

for (const [name, start, host, build, options] of [
  ['Chromium', startChromium, 'isolated', 'mt', {}],
  ['Firefox, isolated by the service worker', startFirefox, 'plain', 'mt', { skip }],
  ['WebKit with SharedArrayBuffer', () => startWebKit({ sharedArrayBuffer: true }), 'isolated', 'mt', { skip }],
  ['WebKit without SharedArrayBuffer', () => startWebKit({ sharedArrayBuffer: false }), 'isolated', 'st', { skip }],
]) {
  test(`${name} plays, reviews and reloads`, options, async (context) => {
    builds.clear();
    const browser = await start();
    context.after(browser.quit);
    const { threads, cores } = await visit(browser, host);
    assert.deepEqual([...builds], [build]);
    assert.equal(threads, build === 'mt' ? Math.min(cores, 4) : 1);
  });
}
