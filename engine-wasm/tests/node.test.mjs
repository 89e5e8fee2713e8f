import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';

const path = (relative) => fileURLToPath(new URL(`../../${relative}`, import.meta.url));
const SCRIPT = path('dist/engine/whiteout-uci.mjs');
const native = (args, input) => String(execFileSync(path('target/debug/whiteout'), args, { input, timeout: 120_000 }));
const wasm = (args, input) => String(execFileSync(process.execPath, [SCRIPT, ...args], { input, timeout: 120_000 }));
const nodes = (output) => /(\d+) nodes \d+ nps\n$/.exec(output)[1];

test('the bench gives its signature in wasm and on every native kernel', () => {
  const expected = readFileSync(path('bench.txt'), 'utf8').trim();
  assert.equal(nodes(wasm(['bench'])), expected);
  const kernels = /one of (.*), not/.exec(native(['bench', 'unknown']))[1].split(', ');
  assert.ok(kernels.length >= 2, 'there is a vector kernel beside the scalar one');
  for (const kernel of kernels) assert.equal(nodes(native(['bench', kernel])), expected, kernel);
});

test('SIMD128 agrees with the scalar kernel in wasm', () => {
  assert.equal(nodes(wasm(['bench', '8', 'simd128'])), nodes(wasm(['bench', '8', 'scalar'])));
});

test('piped input gives the native lines, with either evaluation and either search', () => {
  const search = 'position startpos moves e2e4\r\ngo depth 9\n';
  const tree = 'setoption name Search value MCTS\nsetoption name Hash value 1\ngo nodes 4000\nsetoption name Search value AlphaBeta\n';
  const input = `setoption name UCI_ShowWDL value true\n${search}${tree}setoption name UseNNUE value false\n${search}go perft 3`;
  const untimed = (output) => output.replace(/ (nps|time) \d+/g, '');
  assert.equal(untimed(wasm([], input)), untimed(native([], input)));
});

test('isready, stop and quit get through during a search', async () => {
  const engine = spawn(process.execPath, [SCRIPT], { timeout: 60_000 });
  const lines = createInterface(engine.stdout)[Symbol.asyncIterator]();
  for (const [command, reply] of [['go infinite', 'info depth 5'], ['isready', 'readyok'], ['stop', 'bestmove'], ['go infinite', 'info depth 5']]) {
    engine.stdin.write(`${command}\n`);
    while (!(await lines.next()).value.startsWith(reply));
  }
  engine.stdin.write('quit\n');
  assert.deepEqual(await once(engine, 'exit'), [0, null]);
});

test('a missing net and too large a table are named, and the engine plays on', () => {
  const output = wasm([], 'setoption name EvalFile value missing.nnue\nsetoption name Hash value 16384\ngo depth 3\n');
  assert.match(output, /EvalFile 'missing.nnue' cannot be used[^]*not enough memory for 16384 MB[^]*bestmove/);
});
