// Stockfish 19's full network, as lab/src/data/teacher/v19.rs runs it.
#pragma once
#include "playouts.h"

constexpr int TEACHER_THREATS = 59808, TEACHER_HEADS = 8;

struct TeacherInputs {
  uint16_t pieces[32], relations[156];
  uint16_t piece_count, relation_count;
  int material;
};
static_assert(sizeof(TeacherInputs) == 384, "INPUT_BYTES in teacher.py");

struct TeacherHead {
  int first_biases[32], second_biases[32];
  int8_t second[32][64];
  int third_bias;
  int8_t third[128];
};

// The first number of the threats of each attacker, target and origin, or -1.
using ThreatNumbers = int[12][12][64];

KERNEL number_threats(Launch launch, ThreatNumbers* numbers) {
  return launch([=] DEVICE(int) {
    int next = 0;
    for (int side = 0; side < 2; side++)
      for (int kind = PAWN; kind < KING; kind++)
        for (int target_side = 0; target_side < 2; target_side++)
          for (int target = PAWN; target < KING; target++) {
            if (kind == PAWN ? target != KNIGHT && target != ROOK : target == QUEEN && kind != KNIGHT && kind != QUEEN)
              continue;
            EACH (from, kind == PAWN ? ~(rank(0) | rank(7)) : ~0ull) {
              (*numbers)[2 * kind + side][2 * target + target_side][from] = next;
              next += count(attacks(kind, side, from, 0));
            }
          }
  });
}

// One thread for each record and side.
KERNEL teacher_inputs(Launch launch, const Record* records, const ThreatNumbers* numbers, const int* piece_material,
                      const int* relation_material, TeacherInputs* all) {
  return launch([=] DEVICE(int view) {
    Board board = Board::of(records[view / 2]).seen_by(view % 2);
    TeacherInputs& inputs = all[view];
    int head = (count(board.occupied()) - 1) / 4, pieces = 0, relations = 0, material = 0;
    auto relate = [&](int relation) {
      if (relations < 156) inputs.relations[relations++] = relation;
      material += relation_material[relation * TEACHER_HEADS + head];
    };
    // The pieces are mirrored the other way.
    int bucket = 4 * (7 - board.king(0) / 8) + board.king(0) % 8;
    EACH (from, board.occupied()) {
      int piece = board.piece(from), feature = 704 * bucket + 64 * min(piece, 10) + (from ^ 7);
      inputs.pieces[pieces++] = feature;
      material += piece_material[feature * TEACHER_HEADS + head];
      Bitboard reach = attacks(piece / 2, piece % 2, from, 0);
      EACH (to, attacks(piece / 2, piece % 2, from, board.occupied()) & board.occupied()) {
        int target = board.piece(to), first = (*numbers)[piece][target][from];
        if (first >= 0 && (target / 2 != piece / 2 || from > to)) relate(first + count(reach & (bit(to) - 1)));
      }
    }
    pawn_pairs(board, [&](int pair) { relate(TEACHER_THREATS + pair); });
    inputs.piece_count = pieces, inputs.relation_count = relations, inputs.material = material;
  });
}

// A warp for each record and side. A thread has 16 neurons of each half of the accumulator. The bytes of
// `relations` are raised by 128, and `pieces` and `biases` hold the words that those unpack to.
KERNEL teacher_neurons(Launch launch, const TeacherInputs* all, const Words* biases, const Words* pieces,
                       const Words* relations, Words* neurons) {
  return launch([=] DEVICE(int thread) {
    const TeacherInputs& inputs = all[thread / 32];
    int lane = thread % 32, piece_count = inputs.piece_count, relation_count = inputs.relation_count;
    Words sums[4];
    for (int part = 0; part < 4; part++) sums[part] = biases[32 * part + lane];
    for (int index = 0; index < piece_count; index++) {
      for (int part = 0; part < 4; part++) {
        Words words = pieces[inputs.pieces[index] * 128 + 32 * part + lane];
        for (int at = 0; at < 4; at++) sums[part].at[at] += words.at[at];
      }
    }
    for (int index = 0; index < relation_count; index++) {
      for (int half = 0; half < 2; half++) {
        Words words = relations[inputs.relations[index] * 64 + 32 * half + lane];
        for (int at = 0; at < 4; at++) {
          sums[2 * half].at[at] += words.at[at] & 0x00FF00FF;
          sums[2 * half + 1].at[at] += words.at[at] >> 8 & 0x00FF00FF;
        }
      }
    }
    Words products = {};
    for (int at = 0; at < 4; at++) {
      for (int byte = 0; byte < 4; byte++) {
        auto neuron = [&](int half) {
          uint32_t word = sums[2 * half + byte % 2].at[at] - relation_count * 0x00800080u;
          return clip(byte < 2 ? low_sum(word) : high_sum(word), 0, 255);
        };
        products.at[at] |= (neuron(0) * neuron(1) >> 9) << 8 * byte;
      }
    }
    neurons[thread] = products;
  });
}

// Packs the squares of 32 sums and then the sums, both clipped, into bytes.
DEVICE inline void teacher_activate(const int* sums, int shift, uint32_t* values) {
  for (int at = 0; at < 32; at++) {
    int size = min(abs(sums[at]), 1 << 15);
    values[at / 4] |= min(size * size >> (2 * shift + 7), 127) << at % 4 * 8;
    values[8 + at / 4] |= clip(sums[at] >> shift, 0, 127) << at % 4 * 8;
  }
}

// `products` has the first layer of every head, without its biases.
KERNEL teacher_values(Launch launch, const TeacherInputs* inputs, const int* products, const TeacherHead* heads,
                      Record* records) {
  return launch([=] DEVICE(int index) {
    int number = (inputs[2 * index].piece_count - 1) / 4, sums[32];
    const TeacherHead& head = heads[number];
    uint32_t values[32] = {};
    auto dot = [&](const int8_t* weights, int words, int sum) {
      for (int at = 0; at < words; at++) {
        sum = dot_bytes(values[at], reinterpret_cast<const uint32_t*>(weights)[at], sum);
      }
      return sum;
    };
    for (int at = 0; at < 32; at++) {
      sums[at] = head.first_biases[at] + products[(index * TEACHER_HEADS + number) * 32 + at];
    }
    int64_t output = sums[30] - sums[31];
    teacher_activate(sums, 7, values);
    for (int at = 0; at < 32; at++) sums[at] = dot(head.second[at], 16, head.second_biases[at]);
    teacher_activate(sums, 6, values + 16);
    output += dot(head.third, 32, head.third_bias);
    int value = output * 9600 / 16384 / 16 + (inputs[2 * index].material - inputs[2 * index + 1].material) / 2 / 16;
    records[index].value = clip(value * UNITS_PER_LOGIT / 465, -30000, 30000);
  });
}
