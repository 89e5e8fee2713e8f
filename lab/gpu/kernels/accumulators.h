// The net's first layer, forwards and backwards. A view is a record as one side sees it. The table has the rows
// of every king bucket, then those of the relations, the biases and a row of zeros.
#pragma once
#include "counts.h"

constexpr int THREATS = 6 * 2 * 640, RELATIONS = THREATS + 96 * 95 / 2, MAX_ROWS = 128;
// The gradients of this many views stay in the cache together.
constexpr int SLICE = 8192;
// How many uses of rows one thread sums.
constexpr int SEGMENT = 64;
constexpr int VIEW_BITS = 17;

using Halves = Pack<Half, 8>;

// Lists each view's rows and its counts. `uses` gets how often each slice of views uses each row.
KERNEL list_inputs(Launch launch, const Record* records, const int* king_map, int rows, uint16_t* lists, int* lengths,
                   float* counts, int* uses) {
  return launch([=] DEVICE(int view) {
    Board board = Board::of(records[view / 2]).seen_by(view % 2);
    Coverage ours(board, 0), theirs(board, 1);
    uint16_t* list = lists + view * MAX_ROWS;
    int length = 0, relations = rows - 2 - RELATIONS, king = board.king(0);
    auto add = [&](int row) {
      if (length == MAX_ROWS) return;
      list[length++] = row;
      increment(uses + view / SLICE * rows + row);
    };
    int bucket = king_map[king / 8 * 4 + king % 8];
    EACH (square, board.occupied()) add(768 * bucket + 64 * board.piece(square) + square);
    Bitboard defended = (ours.all & board.sides[0]) | (theirs.all & board.sides[1]);
    for (int kind = PAWN; kind <= KING; kind++) {
      Bitboard attacked = (ours.by_kind[kind] & board.sides[1]) | (theirs.by_kind[kind] & board.sides[0]);
      EACH (square, attacked & ~board.kinds[KING]) {
        add(relations + 640 * (2 * kind + has(defended, square)) + 64 * board.piece(square) + square);
      }
    }
    pawn_pairs(board, [&](int pair) { add(relations + THREATS + pair); });
    lengths[view] = length;
    while (length % 4) list[length++] = rows - 1;
    Counter{board, ours, theirs, counts + view * COUNTS}.all();
  });
}

// The activated neurons. A thread has eight of one view, and a row has `chunks` of those.
KERNEL activate(Launch launch, const uint16_t* lists, const int* lengths, const Words* table, int rows, int chunks,
                Halves* squares) {
  return launch([=] DEVICE(int thread) {
    int view = thread / chunks, chunk = thread % chunks, length = lengths[view];
    Words sums = table[(rows - 2) * chunks + chunk];
    for (int index = 0; index < length; index += 4) {
      auto four = *reinterpret_cast<const Pack<uint16_t, 4>*>(lists + view * MAX_ROWS + index);
      for (int row : four.at) {
        Words words = table[row * chunks + chunk];
        for (int at = 0; at < 4; at++) sums.at[at] += words.at[at];
      }
    }
    Halves values;
    for (int at = 0; at < 8; at++) {
      int neuron = clip(at % 2 ? high_sum(sums.at[at / 2]) : low_sum(sums.at[at / 2]), 0, 255);
      values.at[at] = Half(neuron * neuron / 65536.0f);
    }
    squares[thread] = values;
  });
}

// Turns the slopes of the activated neurons into those of their sums.
KERNEL deactivate(Launch launch, const Halves* squares, Halves* slopes) {
  return launch([=] DEVICE(int thread) {
    Halves values = squares[thread], pulls = slopes[thread];
    for (int at = 0; at < 8; at++) {
      float square = float(values.at[at]);
      pulls.at[at] = Half(square < 0.99f ? 2 * sqrtf(square) * float(pulls.at[at]) : 0.0f);
    }
    slopes[thread] = pulls;
  });
}

// Sorts the uses of rows by slice and row. `places` says where each of those begins, and afterwards where it ends.
KERNEL sort_uses(Launch launch, const uint16_t* lists, const int* lengths, int rows, int* places, uint32_t* sorted) {
  return launch([=] DEVICE(int thread) {
    int view = thread / 32;
    for (int index = thread % 32; index < lengths[view]; index += 32) {
      uint32_t row = lists[view * MAX_ROWS + index];
      sorted[increment(places + view / SLICE * rows + row)] = row << VIEW_BITS | view;
    }
  });
}

// Adds each view's slopes to the gradients of its rows.
KERNEL gather_slopes(Launch launch, const uint32_t* sorted, const int* total, const Halves* slopes, int chunks,
                     float* gradient) {
  return launch([=] DEVICE(int thread) {
    int chunk = thread % chunks, start = thread / chunks * SEGMENT, end = min(start + SEGMENT, *total);
    if (start >= end) return;
    uint32_t row = sorted[start] >> VIEW_BITS;
    float sums[8] = {};
    auto flush = [&] {
      for (int at = 0; at < 8; at += 4) add_four(gradient + (row * chunks + chunk) * 8 + at, sums + at);
      for (float& sum : sums) sum = 0;
    };
    for (int index = start; index < end; index += 4) {
      Words uses = *reinterpret_cast<const Words*>(sorted + index);
      Halves pulls[4];
      for (int use = 0; use < 4; use++) pulls[use] = slopes[uses.at[use] % (1 << VIEW_BITS) * chunks + chunk];
      for (int use = 0; use < 4; use++) {
        if (index + use >= end) break;
        if (uses.at[use] >> VIEW_BITS != row) flush(), row = uses.at[use] >> VIEW_BITS;
        for (int at = 0; at < 8; at++) sums[at] += float(pulls[use].at[at]);
      }
    }
    flush();
  });
}

// Rounds the weights into the table, two neurons of a feature in each thread. A row's step divides its
// weights, or in a king bucket their differences from the bucket before, as the net file holds them.
KERNEL round_table(Launch launch, const float* weights, const float* shared, const float* steps, int buckets, int width,
                   uint32_t* table) {
  return launch([=] DEVICE(int thread) {
    int feature = thread / (width / 2), neuron = thread % (width / 2) * 2, rounded[2] = {};
    bool is_piece = feature < 768;
    int row = is_piece ? feature : feature + 768 * (buckets - 1);
    int limit = feature < 768 || feature == 768 + RELATIONS ? 990 : 127;
    for (int bucket = 0; bucket < (is_piece ? buckets : 1); bucket++, row += 768) {
      int step = steps[row];
      for (int at = 0; at < 2; at++) {
        float weight = weights[row * width + neuron + at] + (is_piece ? shared[(neuron + at) * 768 + feature] : 0);
        int change = rintf((255 * weight - rounded[at]) / step);
        rounded[at] += step * clip(change, (-limit - rounded[at]) / step, (limit - rounded[at]) / step);
      }
      table[(row * width + neuron) / 2] = rounded[0] + 65536 * rounded[1];
    }
  });
}
