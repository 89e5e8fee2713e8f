// A board as a record holds it: the mover is White, and there is no en passant.
#pragma once
#include "device.h"

using Bitboard = uint64_t;
enum Kind { PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING, NO_KIND };

constexpr Bitboard FILE_A = 0x0101010101010101, DARK = 0xAA55AA55AA55AA55;

#define EACH(square, squares)                                                                     \
  for (Bitboard square##_rest = (squares), square; square = lowest(square##_rest), square##_rest; \
       square##_rest &= square##_rest - 1)

DEVICE inline Bitboard bit(int square) { return 1ull << square; }
DEVICE inline bool has(Bitboard squares, int square) { return squares >> square & 1; }
DEVICE inline Bitboard rank(int index) { return 0xFFull << 8 * index; }
DEVICE inline Bitboard east(Bitboard squares) { return squares << 1 & ~FILE_A; }
DEVICE inline Bitboard west(Bitboard squares) { return (squares & ~FILE_A) >> 1; }
DEVICE inline Bitboard beside(Bitboard squares) { return east(squares) | west(squares); }
DEVICE inline Bitboard forward(Bitboard squares, int side) { return side ? squares >> 8 : squares << 8; }
DEVICE inline int points(int kind) { return 0x0095331 >> 4 * kind & 15; }

DEVICE inline Bitboard slide(int from, Bitboard line, Bitboard occupied) {
  Bitboard blockers = occupied & line & ~bit(from);
  return ((blockers - bit(from)) ^ reverse(reverse(blockers) - bit(63 - from))) & line & ~bit(from);
}

DEVICE inline Bitboard shift_ranks(Bitboard squares, int ranks) {
  return ranks > 0 ? squares << 8 * ranks : squares >> 8 * -ranks;
}

DEVICE inline Bitboard bishop_attacks(int from, Bitboard occupied) {
  return slide(from, shift_ranks(0x8040201008040201, from / 8 - from % 8), occupied) |
         slide(from, shift_ranks(0x0102040810204080, from / 8 + from % 8 - 7), occupied);
}

DEVICE inline Bitboard rook_attacks(int from, Bitboard occupied) {
  return slide(from, rank(from / 8), occupied) | slide(from, FILE_A << from % 8, occupied);
}

DEVICE inline Bitboard knight_attacks(int from) {
  Bitboard one = beside(bit(from)), two = east(east(bit(from))) | west(west(bit(from)));
  return one << 16 | one >> 16 | two << 8 | two >> 8;
}

DEVICE inline Bitboard king_attacks(int from) {
  Bitboard row = bit(from) | beside(bit(from));
  return (row | row << 8 | row >> 8) ^ bit(from);
}

DEVICE inline Bitboard attacks(int kind, int side, int from, Bitboard occupied) {
  if (kind == PAWN) return beside(forward(bit(from), side));
  if (kind == KNIGHT) return knight_attacks(from);
  if (kind == KING) return king_attacks(from);
  return (kind == ROOK ? 0 : bishop_attacks(from, occupied)) | (kind == BISHOP ? 0 : rook_attacks(from, occupied));
}

// The squares between two that share a line, or none.
DEVICE inline Bitboard between(int a, int b) {
  int kind = a / 8 == b / 8 || a % 8 == b % 8 ? ROOK : BISHOP;
  Bitboard sight = attacks(kind, 0, a, bit(b));
  return has(sight, b) ? sight & attacks(kind, 0, b, bit(a)) : 0;
}

// docs/nets.md gives the layout.
struct Record {
  uint32_t occupied[2], pieces[4];
  int16_t value;
  uint8_t result, reserved;
};

struct Board {
  Bitboard kinds[6], sides[2];

  DEVICE static Board of(const Record& record) {
    Board board = {};
    int index = 0;
    EACH (square, Bitboard(record.occupied[1]) << 32 | record.occupied[0]) {
      int code = record.pieces[index / 8] >> index % 8 * 4 & 15;
      board.put(code / 2, code % 2, square);
      index++;
    }
    return board;
  }

  DEVICE Record record() const {
    Record record = {{uint32_t(occupied()), uint32_t(occupied() >> 32)}, {}, 0, 255, 0};
    int index = 0;
    EACH (square, occupied()) {
      record.pieces[index / 8] |= uint32_t(piece(square)) << index % 8 * 4;
      index++;
    }
    return record;
  }

  DEVICE void put(int kind, int side, int square) {
    for (int each = 0; each < 6; each++) kinds[each] |= each == kind ? bit(square) : 0;
    for (int each = 0; each < 2; each++) sides[each] |= each == side ? bit(square) : 0;
  }

  DEVICE void clear(Bitboard squares) {
    for (Bitboard& set : kinds) set &= ~squares;
    for (Bitboard& set : sides) set &= ~squares;
  }

  DEVICE Bitboard occupied() const { return sides[0] | sides[1]; }
  DEVICE int king(int side) const { return lowest(kinds[KING] & sides[side]); }
  DEVICE Bitboard diagonal() const { return kinds[BISHOP] | kinds[QUEEN]; }
  DEVICE Bitboard straight() const { return kinds[ROOK] | kinds[QUEEN]; }

  DEVICE int kind(int square) const {
    int kind = NO_KIND;
    for (int each = 0; each < 6; each++) kind = has(kinds[each], square) ? each : kind;
    return kind;
  }

  DEVICE int piece(int square) const { return 2 * kind(square) + has(sides[1], square); }

  // With the ranks and the colours swapped.
  DEVICE Board flipped() const {
    Board board = {{}, {swap_bytes(sides[1]), swap_bytes(sides[0])}};
    for (int kind = 0; kind < 6; kind++) board.kinds[kind] = swap_bytes(kinds[kind]);
    return board;
  }

  // With `side` as White, and its king on files a to d.
  DEVICE Board seen_by(int side) const {
    Board board = side ? flipped() : *this;
    if (board.king(0) % 8 < 4) return board;
    for (Bitboard& set : board.kinds) set = swap_bytes(reverse(set));
    for (Bitboard& set : board.sides) set = swap_bytes(reverse(set));
    return board;
  }

  DEVICE Bitboard attackers(int to, Bitboard occupied) const {
    Bitboard pawns = (attacks(PAWN, 1, to, 0) & sides[0]) | (attacks(PAWN, 0, to, 0) & sides[1]);
    return occupied &
           ((pawns & kinds[PAWN]) | (knight_attacks(to) & kinds[KNIGHT]) | (bishop_attacks(to, occupied) & diagonal()) |
            (rook_attacks(to, occupied) & straight()) | (king_attacks(to) & kinds[KING]));
  }

  // The pieces that stand alone between `target` and one of the `diagonal` or `straight` movers.
  DEVICE Bitboard screens(int target, Bitboard diagonal, Bitboard straight) const {
    Bitboard screens = 0;
    EACH (sniper, (bishop_attacks(target, 0) & diagonal) | (rook_attacks(target, 0) & straight)) {
      Bitboard blockers = between(target, sniper) & occupied();
      screens |= count(blockers) > 1 ? 0 : blockers;
    }
    return screens;
  }

  DEVICE Bitboard passed_pawns() const {
    Bitboard stopped = (kinds[PAWN] & sides[1]) >> 8;
    for (int shift = 8; shift < 64; shift *= 2) stopped |= stopped >> shift;
    return kinds[PAWN] & sides[0] & ~(stopped | beside(stopped));
  }
};

// What one side attacks.
struct Coverage {
  Bitboard by_kind[6] = {}, all, twice;

  DEVICE Coverage(const Board& board, int side) {
    Bitboard front = forward(board.kinds[PAWN] & board.sides[side], side);
    all = by_kind[PAWN] = beside(front);
    twice = east(front) & west(front);
    for (int kind = KNIGHT; kind <= KING; kind++) {
      EACH (from, board.kinds[kind] & board.sides[side]) {
        Bitboard reach = attacks(kind, side, from, board.occupied());
        by_kind[kind] |= reach;
        twice |= all & reach;
        all |= reach;
      }
    }
  }

  DEVICE Bitboard up_to_minors() const { return by_kind[PAWN] | by_kind[KNIGHT] | by_kind[BISHOP]; }

  // Where something cheaper than `kind` can take it.
  DEVICE Bitboard cheaper_than(int kind) const {
    if (kind <= BISHOP) return kind == PAWN ? 0 : by_kind[PAWN];
    return kind == KING ? all : up_to_minors() | (kind == QUEEN ? by_kind[ROOK] : 0);
  }

  // The pieces of either side that this one attacks with a cheaper one.
  DEVICE Bitboard outranked(const Board& board) const {
    Bitboard pieces = 0;
    for (int kind = KNIGHT; kind <= QUEEN; kind++) pieces |= board.kinds[kind] & cheaper_than(kind);
    return pieces;
  }
};

// Visits the number of every two pawns on the same or neighbouring files.
template <class Visit>
DEVICE void pawn_pairs(const Board& board, Visit visit) {
  EACH (pawn, board.kinds[PAWN]) {
    Bitboard file = FILE_A << pawn % 8;
    EACH (other, board.kinds[PAWN] & (bit(pawn) - 1) & (file | beside(file))) {
      int a = pawn - 8 + 48 * has(board.sides[1], pawn), b = other - 8 + 48 * has(board.sides[1], other);
      visit(max(a, b) * (max(a, b) - 1) / 2 + min(a, b));
    }
  }
}
