// Stand-ins for lichess and chess.com, in the shape of their APIs. The players are made up.

export const SCHOLAR = 'e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#';
/** Morphy's game at the opera, Paris 1858. */
export const OPERA =
  'e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4 Nf6 Qb3 Qe7 Nc3 c6 Bg5 b5 Nxb5 cxb5 Bxb5+ Nbd7 O-O-O Rd8 Rxd7 Rxd7 Rd1 Qe6 Bxd7+ Nxd7 Qb8+ Nxb8 Rd8#';
const NEWEST = Date.UTC(2025, 11, 30, 12);

export function pgn(tags, moves = SCHOLAR) {
  const all = { Event: 'Test', White: 'snow_owl', Black: 'icefox', Result: '1-0', ...tags };
  const numbered = moves.split(' ').map((move, ply) => (ply % 2 ? move : `${ply / 2 + 1}. ${move}`));
  return `${Object.entries(all).map(([name, value]) => `[${name} "${value}"]`).join('\n')}\n\n${numbered.join(' ')} ${all.Result}\n\n`;
}

function lichessGame(id, changes = {}) {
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

function chessComGame(id, changes = {}) {
  const url = `https://www.chess.com/game/live/${id}`;
  return {
    url,
    pgn: pgn({ White: 'Frost-Bite', Black: 'Sleet99', Date: '2025.11.02', TimeControl: '600', WhiteElo: 900, BlackElo: 880, Link: url }),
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
  '2025/10': null,
  '2025/11': Array.from({ length: 12 }, (_, index) => chessComGame(110001 + index)),
};

const board = (id, result) => pgn({ Result: result, GameURL: `https://lichess.org/broadcast/cup/round-1/roundAAA/${id}` }, result === '*' ? 'e4 e5' : SCHOLAR);
const FAILURES = { busy: 429, gone: 410, broken: 500, private: 403 };

/** The reply to `url`: a status, a string, or an object for JSON. `null` never answers. */
export function answer({ pathname, searchParams }) {
  const [, site, ...parts] = pathname.split('/');
  const failure = parts.find((part) => part in FAILURES);
  if (failure) return FAILURES[failure];
  if (parts.includes('slow')) return null;
  if (parts.includes('garbled')) return '<html>Maintenance</html>';
  const route = parts.join('/');
  if (site === 'chesscom') {
    const month = route.replace(/^pub\/player\/(frost-bite|sleet99)\/games\//, '');
    if (route === 'pub/player/newcomer/games/archives') return { archives: [] };
    if (month === 'archives') return { archives: Object.keys(MONTHS).map((name) => `https://api.chess.com/pub/player/${parts[2]}/games/${name}`) };
    return MONTHS[month] ? { games: MONTHS[month] } : 404;
  }
  if (route === 'api/games/user/snow_owl') {
    const older = HISTORY.filter((game) => game.createdAt <= Number(searchParams.get('until') ?? Infinity));
    return older.slice(0, Number(searchParams.get('max'))).map((game) => `${JSON.stringify(game)}\n`).join('');
  }
  const fixed = {
    'api/user/unlisted': { id: 'unlisted' },
    'api/study/studyAAA.pgn': pgn({ ChapterName: 'One' }) + pgn({ ChapterName: 'Two', Result: '*' }, 'd4 d5'),
    'api/study/studyAAA/chapter1.pgn': pgn({ ChapterName: 'One' }),
    'api/broadcast/round/roundAAA.pgn': board('boardAAA', '1-0') + board('boardBBB', '*'),
  };
  return fixed[route] ?? LICHESS_GAMES[route.replace('game/export/', '')] ?? 404;
}
