// Stand-ins for lichess and chess.com, in the shape of their APIs. The players are made up.

export const SCHOLAR = 'e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#';
/** Morphy's game at the opera, Paris 1858. */
export const OPERA =
  'e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4 Nf6 Qb3 Qe7 Nc3 c6 Bg5 b5 Nxb5 cxb5 Bxb5+ Nbd7 O-O-O Rd8 Rxd7 Rxd7 Rd1 Qe6 Bxd7+ Nxd7 Qb8+ Nxb8 Rd8#';
export const NEWEST = Date.UTC(2025, 11, 30, 12);

export function pgn(tags, moves = SCHOLAR) {
  const all = { Event: 'Test', White: 'snow_owl', Black: 'icefox', Result: '1-0', ...tags };
  const numbered = moves.split(' ').map((move, ply) => (ply % 2 ? move : `${ply / 2 + 1}. ${move}`));
  return `${Object.entries(all).map(([name, value]) => `[${name} "${value}"]`).join('\n')}\n\n${numbered.join(' ')} ${all.Result}\n\n`;
}

export function lichessGame(id, changes = {}) {
  return {
    id,
    rated: true,
    variant: 'standard',
    speed: 'blitz',
    createdAt: NEWEST,
    status: 'mate',
    players: { white: { user: { name: 'snow_owl' }, rating: 1512 }, black: { user: { name: 'icefox' }, rating: 1498 } },
    winner: 'white',
    opening: { eco: 'C23', name: "Bishop's Opening", ply: 3 },
    moves: SCHOLAR,
    clocks: [30003, 30003, 29800, 29700, 29100, 29650, 29000],
    clock: { initial: 300, increment: 0, totalTime: 300 },
    ...changes,
  };
}

const LICHESS_GAMES = {
  abcdEFGH: lichessGame('abcdEFGH'),
  operaAAA: lichessGame('operaAAA', { moves: OPERA, opening: undefined, clocks: OPERA.split(' ').map((_, ply) => 30000 - ply * ply * 13) }),
  running1: lichessGame('running1', { status: 'started', winner: undefined }),
  atomic11: lichessGame('atomic11', { variant: 'atomic' }),
};

const HISTORY = Array.from({ length: 45 }, (_, index) =>
  lichessGame(`game${String(index).padStart(4, '0')}`, {
    createdAt: NEWEST - index * 86_400_000,
    speed: index % 3 ? 'blitz' : 'rapid',
    variant: index === 4 ? 'crazyhouse' : 'standard',
    ...(index % 2 && { players: { white: { aiLevel: 3 }, black: { user: { name: 'snow_owl' }, rating: 1500 } } }),
  }),
);

export function chessComGame(id, changes = {}) {
  const url = `https://www.chess.com/game/live/${id}`;
  return {
    url,
    pgn: pgn({ Site: 'Chess.com', White: 'Frost-Bite', Black: 'Sleet99', Date: '2025.11.02', TimeControl: '600', WhiteElo: 900, BlackElo: 880, Link: url }),
    time_control: '600',
    end_time: id,
    uuid: `00000000-0000-0000-0000-${id}`,
    initial_setup: '',
    time_class: 'rapid',
    rules: 'chess',
    white: { username: 'Frost-Bite', rating: 900, result: 'win' },
    black: { username: 'Sleet99', rating: 880, result: 'checkmated' },
    eco: 'https://www.chess.com/openings/Bishops-Opening-2...Nc6',
    ...changes,
  };
}

const MONTHS = {
  '2025/09': [chessComGame(900001), chessComGame(900002, { rules: 'bughouse', pgn: undefined })],
  '2025/10': [chessComGame(100001, { rules: 'threecheck' })],
  '2025/11': Array.from({ length: 12 }, (_, index) => chessComGame(110001 + index)),
};

const board = (id, result) => pgn({ Result: result, GameURL: `https://lichess.org/broadcast/cup/round-1/roundAAA/${id}` }, result === '*' ? 'e4 e5' : SCHOLAR);
const FAILURES = { gone: 410, broken: 500, private: 403 };
const CORS = { 'Access-Control-Allow-Origin': '*' };

const ok = (content) => ({ status: 200, headers: CORS, body: typeof content === 'string' ? content : JSON.stringify(content) });
/** A page cannot see the status of a reply without CORS headers. */
const failure = (status, { isHidden = false } = {}) => ({ status, headers: isHidden ? {} : CORS, body: '<html>Error</html>' });

/** By time of creation, newest first. Running games are left out unless they are asked for. */
function exportGames(games, query, accept) {
  const isWanted = ({ status, source }) => (status === 'started' && source !== 'import' ? query.get('ongoing') === 'true' : query.get('finished') !== 'false');
  const isInRange = ({ createdAt }) => createdAt >= Number(query.get('since') ?? 0) && createdAt <= Number(query.get('until') ?? Infinity);
  const order = query.get('sort') === 'dateAsc' ? 1 : -1;
  const listed = games.filter((game) => isWanted(game) && isInRange(game)).sort((a, b) => order * (a.createdAt - b.createdAt));
  const write = (game) => (accept === 'application/x-ndjson' ? `${JSON.stringify(game)}\n` : pgn({}, game.moves));
  return ok(listed.slice(0, Number(query.get('max') ?? Infinity)).map(write).join(''));
}

function lichess(players, route, query, accept) {
  const name = route.split('/').at(-1).toLowerCase();
  if (route.startsWith('api/games/user/') && players.has(name)) return exportGames(players.get(name), query, accept);
  if (route.startsWith('api/user/') && (players.has(name) || name === 'unlisted')) return ok({ id: name });
  if (route.startsWith('game/export/')) {
    const game = LICHESS_GAMES[route.split('/').at(-1)];
    return game ? ok(accept === 'application/json' ? game : pgn({}, game.moves)) : failure(404, { isHidden: true });
  }
  const fixed = {
    'api/user/closed': ok({ id: 'closed', disabled: true }),
    'api/study/studyAAA.pgn': ok(pgn({ ChapterName: 'One' }) + pgn({ ChapterName: 'Two', Result: '*' }, 'd4 d5')),
    'api/study/studyAAA/chapter1.pgn': ok(pgn({ ChapterName: 'One' })),
    'api/broadcast/round/roundAAA.pgn': ok(board('boardAAA', '1-0') + board('boardBBB', '*')),
    'api/broadcast/round/loginAAA.pgn': failure(401, { isHidden: true }),
  };
  return fixed[route] ?? failure(404);
}

function chessCom(players, route) {
  if (route.startsWith('pub/country/')) return ok({});
  const [, name, rest] = /^pub\/player\/([^/]*)(.*)$/.exec(route) ?? [];
  if (name && name !== name.toLowerCase()) return { status: 301, headers: { Location: `/chesscom/${route.toLowerCase()}` }, body: '' };
  const months = players.get(name);
  if (!months) return failure(404);
  if (rest === '') return ok({ username: name });
  if (rest === '/games/archives') return ok({ archives: Object.keys(months).map((month) => `https://api.chess.com/pub/player/${name}/games/${month}`) });
  const games = months[rest.replace('/games/', '')];
  return games ? ok({ games }) : failure(404);
}

/** The two sites as one visit finds them. A test may add players, change their games and plan faults. */
export class Services {
  lichess = new Map([['snow_owl', HISTORY], ['lichess', []]]);
  chessCom = new Map([['frost-bite', MONTHS], ['sleet99', MONTHS], ['newcomer', {}]]);
  #faults = [];

  /** Answers the next `times` requests whose address has `part` with `status`. */
  fail(part, status, { times = 1, isHidden = false } = {}) {
    this.#faults.push({ part, times, reply: failure(status, { isHidden }) });
  }

  /** The status, headers and body for `url`. `null` never answers. */
  answer({ href, pathname, searchParams }, accept) {
    const [, site, ...parts] = pathname.split('/');
    const fault = this.#faults.find(({ part, times }) => times > 0 && href.includes(part));
    if (fault) {
      fault.times -= 1;
      return fault.reply;
    }
    const failing = parts.find((part) => Object.hasOwn(FAILURES, part));
    if (failing) return failure(FAILURES[failing]);
    if (parts.includes('slow')) return null;
    if (parts.includes('garbled')) return ok('<html>Maintenance</html>');
    return site === 'chesscom' ? chessCom(this.chessCom, parts.join('/')) : lichess(this.lichess, parts.join('/'), searchParams, accept);
  }
}
