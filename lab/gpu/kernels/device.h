// What differs between a GPU and the CPU. No thread waits for another, so the CPU runs a kernel as a loop.
#pragma once
#include <cmath>
#include <cstdint>

#ifdef __CUDACC__
#include <cuda_fp16.h>
#define DEVICE __device__
using Half = __half;

DEVICE inline int count(uint64_t bits) { return __popcll(bits); }
DEVICE inline int lowest(uint64_t bits) { return __ffsll(bits) - 1; }
DEVICE inline uint64_t reverse(uint64_t bits) { return __brevll(bits); }
DEVICE inline uint64_t swap_bytes(uint64_t bits) {
  return uint64_t(__byte_perm(bits, 0, 0x123)) << 32 | __byte_perm(bits >> 32, 0, 0x123);
}
DEVICE inline int dot_bytes(uint32_t a, uint32_t b, int sum) { return __dp4a(int(a), int(b), sum); }
DEVICE inline int increment(int* counter) { return atomicAdd(counter, 1); }
DEVICE inline void add_four(float* sums, const float* terms) {
#if __CUDA_ARCH__ >= 900
  atomicAdd(reinterpret_cast<float4*>(sums), make_float4(terms[0], terms[1], terms[2], terms[3]));
#else
  for (int at = 0; at < 4; at++) atomicAdd(sums + at, terms[at]);
#endif
}

template <class Body>
__global__ void run_threads(int threads, Body body) {
  int thread = blockIdx.x * blockDim.x + threadIdx.x;
  if (thread < threads) body(thread);
}
#else
#include <algorithm>
#define DEVICE
using Half = _Float16;
using std::max, std::min;

inline int count(uint64_t bits) { return __builtin_popcountll(bits); }
inline int lowest(uint64_t bits) { return __builtin_ffsll(bits) - 1; }
inline uint64_t swap_bytes(uint64_t bits) { return __builtin_bswap64(bits); }
inline uint64_t reverse(uint64_t bits) {
  bits = (bits >> 1 & 0x5555555555555555) | (bits & 0x5555555555555555) << 1;
  bits = (bits >> 2 & 0x3333333333333333) | (bits & 0x3333333333333333) << 2;
  return swap_bytes((bits >> 4 & 0x0F0F0F0F0F0F0F0F) | (bits & 0x0F0F0F0F0F0F0F0F) << 4);
}
inline int dot_bytes(uint32_t a, uint32_t b, int sum) {
  for (int shift = 0; shift < 32; shift += 8) sum += int8_t(a >> shift) * int8_t(b >> shift);
  return sum;
}
inline int increment(int* counter) { return (*counter)++; }
inline void add_four(float* sums, const float* terms) {
  for (int at = 0; at < 4; at++) sums[at] += terms[at];
}
#endif

// The first argument of every kernel. Calling it runs `body` once for each thread, and gives an error code.
struct Launch {
  void* stream;
  int threads;

  template <class Body>
  int operator()(Body body) const {
#ifdef __CUDACC__
    if (threads > 0) run_threads<<<(threads + 127) / 128, 128, 0, cudaStream_t(stream)>>>(threads, body);
    return cudaGetLastError();
#else
    for (int thread = 0; thread < threads; thread++) body(thread);
    return 0;
#endif
  }
};

#define KERNEL extern "C" int

// Values that one instruction loads.
template <class T, int N>
struct alignas(sizeof(T) * N) Pack {
  T at[N];
};
using Words = Pack<uint32_t, 4>;

DEVICE inline int clip(int value, int low, int high) { return min(max(value, low), high); }

// Two 16-bit sums share a word as `low + 65536 * high`, so that one addition serves both.
DEVICE inline int low_sum(uint32_t word) { return int16_t(word); }
DEVICE inline int high_sum(uint32_t word) { return int32_t(word - low_sum(word)) >> 16; }
