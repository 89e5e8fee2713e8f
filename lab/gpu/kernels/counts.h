// The counts that go into the net's head, for White. They follow engine-core/src/eval/nnue/counts.rs.
#pragma once
#include "board.h"

constexpr int COUNTS = 40;

struct Counter {
  const Board& board;
  const Coverage &ours, &theirs;
  float* next;
  Bitboard us = board.sides[0], them = board.sides[1], occupied = us | them;
  Bitboard officers = occupied & ~(board.kinds[PAWN] | board.kinds[KING]), enemy_half = ~0ull << 32;
  Bitboard weak = ours.all & ~theirs.twice & (~theirs.all | theirs.by_kind[KING] | theirs.by_kind[QUEEN]);
  Bitboard safe = ~us & (~theirs.all | (weak & ours.twice));

  DEVICE void put(int value) { *next++ = value / 8.0f; }
  DEVICE void put(int factor, Bitboard squares, int most = 64) { put(factor * min(count(squares), most)); }
  DEVICE Bitboard havens(int kind) const { return ~us & (~theirs.all | ours.twice) & ~theirs.cheaper_than(kind); }

  DEVICE void all() { mobility(), king_attack(), tactics(), pawns_and_material(); }

  DEVICE void mobility() {
    Bitboard cramped = 0, stuck = 0;
    for (int kind = KNIGHT; kind <= QUEEN; kind++) {
      int total = 0;
      EACH (from, board.kinds[kind] & us) {
        int moves = count(attacks(kind, 0, from, occupied) & havens(kind));
        total += moves, cramped |= moves <= 2 ? bit(from) : 0, stuck |= moves == 0 ? bit(from) : 0;
      }
      put(total);
    }
    put(4, cramped);
    put(4, stuck);
    put(8, stuck & (theirs.outranked(board) | (theirs.all & ~ours.all)));
    put(1, enemy_half & ours.all & ~theirs.all);
    put(1, ours.twice & ~theirs.twice & ~theirs.by_kind[PAWN]);
  }

  DEVICE void king_attack() {
    int king = board.king(1);
    Bitboard ring = theirs.by_kind[KING], zone = ring | ring >> 8;
    zone |= beside(zone);
    Bitboard diagonals = bishop_attacks(king, occupied), lines = rook_attacks(king, occupied);
    Bitboard checks[] = {knight_attacks(king) & ours.by_kind[KNIGHT], diagonals & ours.by_kind[BISHOP],
                         lines & ours.by_kind[ROOK]};
    Bitboard screens = board.screens(king, board.diagonal() & us, board.straight() & us);
    put(2, ring & ~them & ~ours.all);
    put(2, ring & ours.all);
    put(4, ring & ours.twice);
    put(4, ring & weak);
    put(count(zone & ours.all) + count(zone & ours.twice));
    put(1, zone & theirs.twice);
    put(1, (diagonals | lines) & ~them);
    for (Bitboard squares : checks) put(8, squares & safe, 2);
    put(4, (diagonals | lines) & ours.by_kind[QUEEN] & safe, 4);
    put(4, (checks[0] | checks[1] | checks[2]) & ~safe & ~us);
    put(8, screens & them);
    put(8, screens & them & officers & (ours.twice | ours.by_kind[PAWN]));
    put(8, screens & us & officers);
  }

  DEVICE void tactics() {
    Bitboard guarded = theirs.by_kind[PAWN], targets = officers & them;
    Bitboard pushes = (board.kinds[PAWN] & us) << 8 & ~occupied, jumps = 0, forks = 0, chases = 0, screens = 0;
    pushes |= (pushes & rank(2)) << 8 & ~occupied;
    EACH (target, them & (board.straight() | board.kinds[KING])) {
      forks |= jumps & knight_attacks(target);
      jumps |= knight_attacks(target);
    }
    EACH (queen, board.kinds[QUEEN] & them) {
      chases |= bishop_attacks(queen, occupied) & ours.by_kind[BISHOP] & havens(BISHOP);
      chases |= rook_attacks(queen, occupied) & ours.by_kind[ROOK] & havens(ROOK);
      screens |= board.screens(queen, board.kinds[BISHOP] & us, board.kinds[ROOK] & us);
    }
    put(8, targets & ours.all & ~theirs.all, 3);
    put(8, ours.outranked(board) & them, 3);
    put(8, them & ~board.kinds[KING] & ours.twice & ~theirs.twice & ~guarded, 3);
    put(8, beside((pushes & ~guarded & (ours.all | ~theirs.all)) << 8) & targets, 3);
    put(8, jumps & ours.by_kind[KNIGHT] & havens(KNIGHT), 3);
    put(8, forks & ours.by_kind[KNIGHT] & safe, 3);
    put(8, chases & ours.twice, 3);
    put(8, screens & ~board.kinds[PAWN], 3);
  }

  DEVICE void pawns_and_material() {
    Bitboard passed = board.passed_pawns(), bishops = board.kinds[BISHOP];
    Bitboard advances = passed << 8 & ~occupied & (~theirs.all | (ours.all & ~theirs.twice));
    put(4, passed);
    put(8, advances & enemy_half);
    put(8, advances & (rank(6) | rank(7)));
    put(2, board.kinds[PAWN] & us);
    put(4, (board.kinds[KNIGHT] | bishops) & us);
    put(4, board.kinds[ROOK] & us);
    put(8, board.kinds[QUEEN] & us);
    put(8 * (count(bishops) == 2 && count(bishops & us) == 1 && count(bishops & DARK) == 1));
  }
};
