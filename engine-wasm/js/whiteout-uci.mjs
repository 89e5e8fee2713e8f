#!/usr/bin/env node
// Whiteout as a UCI engine under Node. The search runs on a second thread, so that this one can
// keep reading `stop` and `isready`.

import fs from 'node:fs';
import { MessageChannel, Worker, isMainThread, receiveMessageOnPort, workerData } from 'node:worker_threads';

/** The engine refuses longer lines, so no more of one is kept. */
const MAX_LINE_LENGTH = 2 ** 20 + 1;
const MAX_FILE_BYTES = 512 * 2 ** 20;

/** @param {string[]} args */
function readInput(args) {
  const { port1: outbox, port2: inbox } = new MessageChannel();
  const posted = new Int32Array(new SharedArrayBuffer(4));
  const worker = new Worker(new URL(import.meta.url), { workerData: { inbox, posted }, transferList: [inbox] });
  worker.on('exit', (code) => process.exit(code));

  /** @param {string | null} line null ends the input */
  function post(line) {
    outbox.postMessage(line);
    Atomics.add(posted, 0, 1);
    Atomics.notify(posted, 0);
  }

  if (args.length > 0) {
    (args.some((arg) => /\s/.test(arg)) ? args : [args.join(' ')]).forEach(post);
    post(null);
    return;
  }
  let partial = '';
  process.stdin.setEncoding('utf8');
  process.stdin.on('data', (chunk) => {
    const lines = (partial + chunk).split('\n').map((line) => line.slice(0, MAX_LINE_LENGTH));
    partial = lines.pop() ?? '';
    lines.forEach(post);
  });
  process.stdin.on('end', () => [partial, null].forEach(post));
}

/** @param {string} line */
function writeLine(line) {
  let rest = Buffer.from(`${line}\n`);
  while (rest.length > 0) {
    try {
      rest = rest.subarray(fs.writeSync(1, rest));
    } catch (error) {
      // Anything but a full pipe means that nobody is reading any more.
      if (/** @type {NodeJS.ErrnoException} */ (error).code !== 'EAGAIN') process.exit(0);
    }
  }
}

/** @param {{inbox: import('node:worker_threads').MessagePort, posted: Int32Array}} channel */
async function search({ inbox, posted }) {
  /** @type {EngineModule} */
  const module = await import(new URL('st/engine.js', import.meta.url).href);
  module.initSync({ module: fs.readFileSync(new URL('st/engine_bg.wasm', import.meta.url)) });
  let taken = 0;
  let closed = false;
  new module.Engine().run({
    now: () => performance.now(),
    receive(wait) {
      if (closed) return undefined;
      while (Atomics.load(posted, 0) === taken) {
        if (!wait) return null;
        Atomics.wait(posted, 0, taken);
      }
      taken += 1;
      const line = receiveMessageOnPort(inbox)?.message ?? undefined;
      closed = line === undefined;
      return line;
    },
    send: writeLine,
    readFile(path) {
      const file = fs.statSync(path);
      if (!file.isFile()) throw new Error('it is not a file');
      if (file.size > MAX_FILE_BYTES) throw new Error('it is larger than 512 MB');
      return fs.readFileSync(path);
    },
  });
  process.exit(0);
}

if (isMainThread) readInput(process.argv.slice(2));
else await search(workerData);
