import { marked } from 'marked';

/**
 * Every token of a document, nested ones too.
 * @param {string} text
 * @returns {import('marked').Token[]}
 */
export function tokensOf(text) {
  /** @type {import('marked').Token[]} */
  const tokens = [];
  marked.walkTokens(marked.lexer(text), (token) => void tokens.push(token));
  return tokens;
}

/**
 * The anchor that GitHub gives a heading.
 * @param {string} heading
 * @returns {string}
 */
export const anchorOf = (heading) => heading.toLowerCase().replace(/[^\p{L}\p{N} _-]/gu, '').replaceAll(' ', '-');
