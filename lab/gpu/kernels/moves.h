// The mover's legal moves. A king and a rook at home may castle, and a pawn promotes to a queen.
#pragma once
#include "board.h"

// Castling is the king's move to its rook's square.
struct Move {
  int from = -1, to = -1;

  DEVICE bool exists() const { return from >= 0; }
};

struct Moves {
  const Board& board;
  Bitboard checkers, pinned, evasions;

  DEVICE explicit Moves(const Board& board) : board(board) {
    int king = board.king(0);
    checkers = board.attackers(king, board.occupied()) & board.sides[1];
    pinned = board.screens(king, board.diagonal() & board.sides[1], board.straight() & board.sides[1]);
    evasions = !checkers ? ~0ull : count(checkers) > 1 ? 0 : checkers | between(king, lowest(checkers));
  }

  DEVICE Bitboard targets(int kind, int from) const {
    if (kind == KING) return king_targets(from);
    Bitboard targets = attacks(kind, 0, from, board.occupied()) & ~board.sides[0];
    if (kind == PAWN) {
      Bitboard push = bit(from) << 8 & ~board.occupied();
      targets = (targets & board.sides[1]) | push | ((push & rank(2)) << 8 & ~board.occupied());
    }
    if (has(pinned, from)) {
      int king = board.king(0), line = has(rook_attacks(king, 0), from) ? ROOK : BISHOP;
      targets &= attacks(line, 0, king, 0) & attacks(line, 0, from, 0);
    }
    return targets & evasions;
  }

  DEVICE Bitboard king_targets(int from) const {
    Bitboard targets = 0, occupied = board.occupied() ^ bit(from);
    auto is_safe = [&](int to) { return !(board.attackers(to, occupied) & board.sides[1]); };
    EACH (to, king_attacks(from) & ~board.sides[0]) targets |= is_safe(to) ? bit(to) : 0;
    EACH (rook, from == 4 && !checkers ? board.kinds[ROOK] & board.sides[0] & 0x81 : 0) {
      bool is_free = !(between(from, rook) & occupied) && has(targets, rook ? 5 : 3) && is_safe(rook ? 6 : 2);
      targets |= is_free ? bit(rook) : 0;
    }
    return targets;
  }

  // The targets on which a move captures or promotes.
  DEVICE Bitboard noisy(int kind) const { return board.sides[1] | (kind == PAWN ? rank(7) : 0); }
};

DEVICE inline int landing(const Board& board, Move move) {
  return has(board.sides[0], move.to) ? (move.to ? 6 : 2) : move.to;
}

DEVICE inline int kind_after(const Board& board, Move move) {
  int kind = board.kind(move.from);
  return kind == PAWN && move.to >= 56 ? QUEEN : kind;
}

// The board after `move`, turned for the next mover.
DEVICE inline Board after(const Board& board, Move move) {
  Board next = board;
  next.clear(bit(move.from) | bit(move.to));
  next.put(kind_after(board, move), 0, landing(board, move));
  if (has(board.sides[0], move.to)) next.put(ROOK, 0, move.to ? 5 : 3);
  return next.flipped();
}

// Whether the exchange that `move` opens wins at least `threshold` points. Pins are ignored.
DEVICE inline bool see(const Board& board, Move move, int threshold) {
  int kind = kind_after(board, move), behind = 1;
  int balance = points(board.kind(move.to)) + points(kind) - points(board.kind(move.from)) - threshold;
  if (balance < 0) return false;
  balance -= points(kind);
  Bitboard occupied = board.occupied() & ~bit(move.from) & ~bit(move.to);
  while (balance < 0) {
    Bitboard attackers = board.attackers(move.to, occupied), cheapest = 0;
    Bitboard own = attackers & (behind ? board.sides[1] : board.sides[0]);
    for (int each = KING; each >= PAWN; each--) {
      if (own & board.kinds[each]) kind = each, cheapest = own & board.kinds[each];
    }
    if (!own || (kind == KING && attackers != own)) break;
    behind ^= 1;
    balance = -balance - 1 - points(kind);
    occupied ^= bit(lowest(cheapest));
  }
  return behind;
}
