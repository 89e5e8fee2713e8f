// Options for the tests that not every build of the site can pass. They ask the build what it left out on
// purpose, so that a file that is missing by mistake fails its test.

import { existsSync, readFileSync } from 'node:fs';
import { ROOT } from './site.mjs';

export const IF_OPTIMISED = { skip: existsSync(`${ROOT}dist/QUICK.txt`) && 'this is a quick build' };

const hasNoStockfish = /name="?stockfish"? content="?no/.test(readFileSync(`${ROOT}dist/index.html`, 'utf8'));
export const IF_STOCKFISH = { skip: hasNoStockfish && 'the site was built without Stockfish' };
