// Serves a folder on this machine: node scripts/serve.mjs FOLDER PORT

import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

/** @type {Record<string, string>} */
const TYPES = {
  '.css': 'text/css',
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.png': 'image/png',
  '.txt': 'text/plain; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

export const ISOLATION = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };

/**
 * @param {string} folder
 * @param {string} pathname from a parsed URL, so that it holds no ".."
 * @returns {Promise<{status: number, type: string, body: Buffer}>}
 */
export async function readStatic(folder, pathname) {
  const file = path.join(folder, pathname.endsWith('/') ? `${pathname}index.html` : pathname);
  try {
    return { status: 200, type: TYPES[path.extname(file)] ?? 'application/octet-stream', body: await readFile(file) };
  } catch {
    return { status: 404, type: 'text/plain', body: Buffer.from('Not found') };
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [folder, port] = process.argv.slice(2);
  createServer(async (request, response) => {
    const { status, type, body } = await readStatic(folder, new URL(`http://localhost/${request.url}`).pathname);
    response.writeHead(status, { 'Content-Type': type, 'Cache-Control': 'no-cache', ...ISOLATION }).end(body);
  })
    .on('error', (error) => {
      console.error(`error: ${error.message}. Choose another port with: make play PORT=8081`);
      process.exitCode = 1;
    })
    .listen(Number(port), '127.0.0.1', () => console.log(`Whiteout is at http://127.0.0.1:${port}/`));
}
