// The engine's ordering net. It follows engine-core/src/search/ordering, with its neurons cut to bytes.
#pragma once
#include "moves.h"

constexpr int PIECE_INPUTS = 4 * 12 * 64, ORDERING_INPUTS = PIECE_INPUTS + 7 * 64, PLACES = 7 * 64;

struct OrderingNet {
  Words rows[ORDERING_INPUTS + 2 * PLACES][4];
  int8_t traits[5][1024];
};

// The squares that the opponent's last move and the mover's left and reached, or none.
struct LastMoves {
  Bitboard origins[2], landings[2];
};

template <class... Flags>
DEVICE int with_flags(int number, Flags... flags) {
  ((number = 2 * number + (flags != 0)), ...);
  return number;
}

struct Ordering {
  const OrderingNet& net;
  const Board& board;
  const LastMoves& last;
  Coverage ours, theirs;
  Bitboard hanging, screens = 0, last_sight = 0;
  int flip;
  // In units of 1/16.
  uint32_t neurons[16];

  DEVICE Ordering(const OrderingNet& net, const Board& board, const LastMoves& last)
      : net(net), board(board), last(last), ours(board, 0), theirs(board, 1) {
    hanging = board.sides[0] & ((theirs.all & ~ours.all) | theirs.outranked(board));
    EACH (target, (board.kinds[KING] | board.kinds[QUEEN]) & board.sides[1]) {
      screens |= board.screens(target, board.diagonal() & board.sides[0], board.straight() & board.sides[0]);
    }
    flip = board.king(0) % 8 < 4 ? 0 : 7;

    // Even and odd bytes are summed apart, each raised by 128.
    uint32_t sums[16][2] = {};
    int raised = 0;
    auto add = [&](int input) {
      for (int part = 0; part < 4; part++) {
        Words words = net.rows[input][part];
        for (int at = 0; at < 4; at++) {
          sums[4 * part + at][0] += (words.at[at] ^ 0x80808080) & 0x00FF00FF;
          sums[4 * part + at][1] += (words.at[at] ^ 0x80808080) >> 8 & 0x00FF00FF;
        }
      }
      raised += 128;
    };
    EACH (square, board.occupied()) {
      add(with_flags(board.piece(square) * 64 + (square ^ flip), has(ours.all, square), has(theirs.all, square)));
    }
    EACH (to, last.landings[0]) {
      last_sight = attacks(board.kind(to), 1, to, board.occupied());
      add(PIECE_INPUTS + board.kind(to) * 64 + (to ^ flip));
      add(PIECE_INPUTS + 6 * 64 + (lowest(last.origins[0]) ^ flip));
    }
    for (int word = 0; word < 16; word++) {
      neurons[word] = 0;
      for (int byte = 0; byte < 4; byte++) {
        int sum = word + byte == 0 ? 128 : uint16_t(sums[word][byte % 2] >> byte / 2 * 16) - raised;
        neurons[word] |= clip((sum + 4) >> 3, 0, 127) << 8 * byte;
      }
    }
  }

  DEVICE float appeal(int row) const {
    int sum = 0;
    for (int part = 0; part < 4; part++) {
      Words words = net.rows[row][part];
      for (int at = 0; at < 4; at++) sum = dot_bytes(neurons[4 * part + at], words.at[at], sum);
    }
    return sum / (16 * 128.0f);
  }

  // Visits each of the quiet `targets` of one piece with its logit, to base 2.
  template <class Visit>
  DEVICE void logits(int kind, int from, Bitboard targets, Visit visit) const {
    Bitboard own = board.sides[0], enemies = board.sides[1], pawns = board.kinds[PAWN];
    Bitboard others = board.occupied() ^ bit(from), sight = attacks(kind, 0, from, others);
    Bitboard covered = kind == PAWN ? ours.all : ours.twice, room = ~own & ~theirs.by_kind[PAWN];
    Bitboard safe = ~theirs.cheaper_than(kind) & (covered | ~theirs.all);
    Bitboard charges = sight & own & theirs.all & ~ours.twice;
    Bitboard bigger = kind == PAWN     ? ~(pawns | board.kinds[KING])
                      : kind <= BISHOP ? board.straight()
                      : kind == ROOK   ? board.kinds[QUEEN]
                                       : 0;
    int type = has(board.passed_pawns(), from) ? 6 : kind, king = board.king(1);
    int mover = with_flags(type, has(hanging, from), has(theirs.all, from), has(ours.all, from), has(last_sight, from),
                           has(last.landings[1], from), has(screens, from), charges);
    float shared = appeal(ORDERING_INPUTS + 64 * type + (from ^ flip)) + net.traits[0][mover] / 16.0f;
    EACH (to, targets) {
      Bitboard next = attacks(kind, 0, to, others), fresh = next & ~sight, loose = fresh & enemies & ~theirs.all;
      bool is_safe = has(safe, to), by_minor = has(theirs.up_to_minors(), to);
      int danger = with_flags(type, is_safe, has(theirs.by_kind[PAWN], to) != by_minor, by_minor != has(theirs.all, to),
                              has(theirs.twice, to), has(covered, to), has(hanging, from), has(last_sight, to));
      int threats = with_flags(type, is_safe, has(next, king), fresh & bigger & enemies, loose & ~pawns & ~bit(king),
                               loose & pawns, fresh & enemies & ours.all & ~theirs.twice, hanging & others & ~pawns);
      int defence =
          with_flags(type, is_safe, fresh & hanging & others, fresh & own & theirs.all & others, charges & ~next,
                     fresh & last.landings[0], has(last.origins[1], to), fresh & enemies & ~pawns);
      int freed = clip(count(next & room) + 8 - count(sight & room), 0, 15);
      int reach = with_flags((type * 16 + freed) * 4 + min(count(next & king_attacks(king)), 3), is_safe);
      int bias = net.traits[1][danger] + net.traits[2][threats] + net.traits[3][defence] + net.traits[4][reach];
      visit(to, shared + appeal(ORDERING_INPUTS + PLACES + 64 * type + (to ^ flip)) + bias / 16.0f);
    }
  }
};
