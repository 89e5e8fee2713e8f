// pieces.mjs FOLDER: writes the piece sets. Each is a sprite of 40 by 40 units, with ids such as `wk` and `bp`.

import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';

/** Each kind's letter, and its height as a share of the king's. */
const KINDS = Object.entries({ king: ['k', 1], queen: ['q', 0.97], rook: ['r', 0.86], bishop: ['b', 0.94], knight: ['n', 0.92], pawn: ['p', 0.8] });
/** Each side's fill and outline. */
const SIDES = Object.entries({ w: ['#fbfaf6', '#1c2127'], b: ['#30363e', '#07090b'] });
/** The icons are 512 units high. On the square, the king is 33 high, and all stand on a line at 36.5. */
const [ICON, KING, GROUND, OUTLINE] = [512, 33, 36.5, 2.6];

/**
 * Makes pieces of both colours from an icon package's silhouettes.
 * @param {string} name
 * @param {string} credit
 * @returns {string}
 */
function outlined(name, credit) {
  /** @type {Record<string, {body: string, width?: number}>} */
  const icons = JSON.parse(readFileSync(`node_modules/@iconify-json/${name}/icons.json`, 'utf8')).icons;
  const pieces = SIDES.flatMap(([side, [fill, stroke]]) =>
    KINDS.map(([kind, [letter, height]]) => {
      const { body, width = ICON } = icons[`chess-${kind}`];
      const scale = (KING * Number(height)) / ICON;
      const transform = `translate(${(20 - (width * scale) / 2).toFixed(2)} ${(GROUND - ICON * scale).toFixed(2)}) scale(${scale.toFixed(4)})`;
      const paint = `color="${fill}" stroke="${stroke}" stroke-width="${Math.round(OUTLINE / scale)}" stroke-linejoin="round" paint-order="stroke"`;
      return `<g id="${side}${letter}" transform="${transform}" ${paint}>${body}</g>`;
    }),
  );
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 40"><desc>${credit}</desc>\n${pieces.join('\n')}\n</svg>\n`;
}

const folder = process.argv[2];
mkdirSync(folder, { recursive: true });
copyFileSync('node_modules/cm-chessboard/assets/pieces/standard.svg', `${folder}/standard.svg`);
writeFileSync(`${folder}/bold.svg`, outlined('fa6-solid', 'Adapted from Font Awesome Free, CC BY 4.0'));
writeFileSync(`${folder}/carved.svg`, outlined('game-icons', 'Adapted from icons by Skoll, game-icons.net, CC BY 3.0'));
