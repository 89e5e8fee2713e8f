// Short games without a search, as lab/src/data/playouts.rs plays them, one for each thread.
#pragma once
#include "ordering.h"

constexpr int UNITS_PER_LOGIT = 200, DEAD = UNITS_PER_LOGIT / 16;
constexpr int PLIES_APART = 3, PLIES_TO_SETTLE = 5, MAX_SETBACKS = 6;

struct Random {
  uint64_t state;

  DEVICE uint32_t next() {
    uint64_t mixed = state += 0x9E3779B97F4A7C15;
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9;
    return (mixed ^ mixed >> 27) * 0x94D049BB133111EB >> 32;
  }
  DEVICE int below(int bound) { return uint64_t(next()) * bound >> 32; }
  DEVICE float unit() { return (next() >> 8) / 16777216.0f; }
};

struct Node {
  Board board;
  LastMoves last;

  DEVICE void play(Move move) {
    last = {{swap_bytes(bit(move.from)), swap_bytes(last.origins[0])},
            {swap_bytes(bit(landing(board, move))), swap_bytes(last.landings[0])}};
    board = after(board, move);
  }
};

// All zeros but for the seed, it is a game that has ended.
struct Game {
  Random random;
  Node node, next;
  int strides_left, setbacks, lead, allowed;
  // Whether `next` is in the middle of a fight, and so no place to go on from.
  bool is_unsettled;
};
static_assert(sizeof(Game) == 28 * 8, "GAME_WORDS in playouts.py");

// Draws one of the moves that it is offered, each by its weight.
struct Lottery {
  Move move;
  float total = 0;

  DEVICE void offer(Move offered, float weight, Random& random) {
    total += weight;
    if (random.unit() * total < weight) move = offered;
  }
};

// Of the moves that win material, the one that takes the most, and now and then one that wins `threshold`.
struct Captures {
  Move winning, exchange;

  DEVICE Captures(const Moves& moves, int threshold, Random& random) {
    const Board& board = moves.board;
    int most = -1;
    EACH (from, board.sides[0]) {
      int kind = board.kind(from);
      if (kind == KING && !(king_attacks(from) & board.sides[1])) continue;
      EACH (to, moves.targets(kind, from) & moves.noisy(kind)) {
        Move move = {int(from), int(to)};
        if (points(board.kind(to)) > most && see(board, move, 1)) winning = move, most = points(board.kind(to));
        if (random.below(6) == 0 && see(board, move, threshold)) exchange = move;
      }
    }
  }
};

DEVICE inline Move evasion(const Moves& moves, Random& random) {
  Lottery lottery;
  EACH (from, moves.board.sides[0]) {
    EACH (to, moves.targets(moves.board.kind(from), from)) {
      Move move = {int(from), int(to)};
      lottery.offer(move, see(moves.board, move, 0) ? 1.0f : 0.03f, random);
    }
  }
  return lottery.move;
}

DEVICE inline Move quiet_move(const Ordering& ordering, const Moves& moves, float temperature, Random& random) {
  Lottery lottery;
  // Kind by kind, so that the threads of a warp do the same work.
  for (int kind = PAWN; kind <= KING; kind++) {
    EACH (from, moves.board.kinds[kind] & moves.board.sides[0]) {
      ordering.logits(kind, from, moves.targets(kind, from) & ~moves.noisy(kind),
                      [&](int to, float logit) { lottery.offer({int(from), to}, exp2f(logit / temperature), random); });
    }
  }
  return lottery.move;
}

// Goes on to a quiet position a few plies on, if it can. Whatever hangs on the way is taken.
// An `unsettled` stride ends instead where something hangs, since a search evaluates such positions too.
DEVICE inline bool stride(const OrderingNet& net, Node& node, float temperature, bool unsettled, Random& random) {
  int plies = PLIES_APART + random.below(2);
  for (int ply = 0; ply < plies + PLIES_TO_SETTLE; ply++) {
    Moves moves(node.board);
    Captures captures(moves, random.below(unsettled ? 4 : 32) == 0 ? -2 : 0, random);
    Move move = captures.winning;
    if (unsettled && move.exists() && !moves.checkers && random.below(3) > 0) return true;
    if (!move.exists()) {
      if (ply >= plies && !moves.checkers) return !unsettled;
      move = moves.checkers ? evasion(moves, random) : captures.exchange;
    }
    if (!move.exists() && !moves.checkers) {
      move = quiet_move(Ordering(net, node.board, node.last), moves, temperature, random);
    }
    if (!move.exists()) return false;
    node.play(move);
  }
  return false;
}

DEVICE inline int material_gap(const Board& board) {
  int gap = 0;
  for (int kind = PAWN; kind < KING; kind++) {
    gap += points(kind) * (count(board.kinds[kind] & board.sides[0]) - count(board.kinds[kind] & board.sides[1]));
  }
  return abs(gap);
}

// Games spend long in late endings and in won positions, which would crowd out the rest.
DEVICE inline Board choose_start(const Record* starts, int start_count, Random& random) {
  for (;;) {
    Record start = starts[random.below(start_count)];
    int pieces = count(start.occupied[0]) + count(start.occupied[1]);
    float chance = (pieces <= 8    ? 0.3f
                    : pieces <= 12 ? 0.55f
                                   : 1) *
                   (abs(start.value) > 3 * UNITS_PER_LOGIT ? 0.3f : 1);
    if (random.unit() < chance) return Board::of(start);
  }
}

// Tries a stride in each game. Where `wanted` is set, `records` has its end, which needs a label.
KERNEL propose(Launch launch, Game* games, const OrderingNet* net, const Record* starts, int start_count, int strides,
               float temperature, float unsettled_share, Record* records, bool* wanted) {
  return launch([=] DEVICE(int index) {
    Game game = games[index];
    if (game.strides_left == 0 || game.setbacks == MAX_SETBACKS) {
      game.node = {choose_start(starts, start_count, game.random), {}};
      game.allowed = UNITS_PER_LOGIT / 2 + game.random.below(2 * UNITS_PER_LOGIT);
      game.strides_left = 1 + game.random.below(2 * strides), game.setbacks = 0, game.lead = INT32_MAX;
    }
    game.is_unsettled = game.random.unit() < unsettled_share;
    if (!game.is_unsettled) game.strides_left--, game.setbacks++;
    game.next = game.node;
    float heat = temperature * (game.is_unsettled ? 1.5f : 1.0f);
    bool has_end = stride(*net, game.next, heat, game.is_unsettled, game.random);
    // Most positions after a blunder are not worth their label.
    bool is_blunder = material_gap(game.next.board) > material_gap(game.node.board) + 2;
    wanted[index] = has_end && (game.is_unsettled || !is_blunder || game.random.below(4) == 0);
    records[index] = game.next.board.record();
    games[index] = game;
  });
}

// Keeps the strides of the games at `places`, unless their labels show that they widen the lead too far.
KERNEL advance(Launch launch, Game* games, const int64_t* places, const Record* records) {
  return launch([=] DEVICE(int index) {
    Game& game = games[places[index]];
    int lead = abs(records[index].value);
    if (game.is_unsettled || lead > max(game.allowed, game.lead)) return;
    game.node = game.next, game.lead = lead, game.setbacks = 0;
    // Dead draws and lost games teach little.
    bool is_dead = lead < DEAD && count(game.node.board.occupied()) <= 14;
    if ((is_dead || lead > 5 * UNITS_PER_LOGIT) && game.random.below(2) == 0) game.strides_left = 0;
  });
}
