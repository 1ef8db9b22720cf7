// The instructions of Hopper that CUDA C++ has no words for. NVIDIA's "PTX ISA" describes each.
#pragma once

#include <cuda_fp16.h>

#include <cstdint>

__device__ inline unsigned shared_address(const void* pointer) {
  return __cvta_generic_to_shared(pointer);
}

// A round of it ends when enough threads have arrived, and all the bytes that it was told to
// expect. Then the next round begins.
class Barrier {
 public:
  __device__ void init(int arrivals) {
    asm volatile("mbarrier.init.shared.b64 [%0], %1;" ::"r"(shared_address(this)), "r"(arrivals)
                 : "memory");
    asm volatile("fence.proxy.async.shared::cta;" ::: "memory");  // the copy engine must see it too
  }
  __device__ void arrive() {
    asm volatile("mbarrier.arrive.shared.b64 _, [%0];" ::"r"(shared_address(this)) : "memory");
  }
  __device__ void arrive_and_expect(int bytes) {
    asm volatile("mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1;" ::"r"(shared_address(this)),
                 "r"(bytes)
                 : "memory");
  }
  __device__ void wait_for_end_of(int round) {
    while (!has_ended(round)) continue;
  }

 private:
  __device__ bool has_ended(int round) {
    unsigned answer = 0;
    asm volatile(
        "{.reg .pred p; mbarrier.try_wait.parity.shared.b64 p, [%1], %2; selp.u32 %0, 1, 0, p;}"
        : "=r"(answer)
        : "r"(shared_address(this)), "r"(round % 2)
        : "memory");
    return answer != 0;
  }

  std::uint64_t state_;
};

// One thread starts it, the copy engine does it, and the barrier counts its bytes.
template <int Count>
__device__ void bulk_copy(half (&to)[Count], const half* from, Barrier& barrier) {
  asm volatile(
      "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1], %2, [%3];" ::
          "r"(shared_address(to)),
      "l"(from), "n"(Count * 2), "r"(shared_address(&barrier))
      : "memory");
}

// All threads of a warpgroup call these together. One that gives registers up lets another have
// them.
template <int Count>
__device__ void lower_registers_to() {
  asm volatile("setmaxnreg.dec.sync.aligned.u32 %0;" ::"n"(Count));
}
template <int Count>
__device__ void raise_registers_to() {
  asm volatile("setmaxnreg.inc.sync.aligned.u32 %0;" ::"n"(Count));
}

// A matrix in shared memory, made of squares of 8 by 8 halves. The distances are in bytes, from one
// square to the next along k, and along m or n.
__device__ inline std::uint64_t describe(const half* start, std::uint64_t along_k,
                                         std::uint64_t across) {
  return (shared_address(start) / 16 & 0x3fff) | along_k / 16 << 16 | across / 16 << 32;
}

// One thread's share of a warpgroup's 64 by 128 sums.
struct Sums {
  static constexpr int count = 64;
  float at[count] = {};

  // Warp w has the rows from 16 w, and its lanes a pair of columns in every eight.
  __device__ static int row(int e) {
    return threadIdx.x % 128 / 32 * 16 + threadIdx.x % 32 / 4 + e / 2 % 2 * 8;
  }
  __device__ static int column(int e) { return e / 4 * 8 + threadIdx.x % 4 * 2 + e % 2; }
};

#define FOUR(x, e) "+f"((x)[e]), "+f"((x)[(e) + 1]), "+f"((x)[(e) + 2]), "+f"((x)[(e) + 3])
#define SIXTEEN(x, e) FOUR(x, e), FOUR(x, (e) + 4), FOUR(x, (e) + 8), FOUR(x, (e) + 12)
#define ALL_OF(x) SIXTEEN(x, 0), SIXTEEN(x, 16), SIXTEEN(x, 32), SIXTEEN(x, 48)

__device__ inline void begin_products() { asm volatile("wgmma.fence.sync.aligned;" ::: "memory"); }

// Starts sums = a * b, or sums += a * b, for an a of 64 by 16 and a b of 16 by 128, both row-major.
// The last four numbers say that neither is negated, and that k runs along a's rows but down b.
__device__ inline void start_product(Sums& sums, std::uint64_t a, std::uint64_t b, bool adds) {
  asm volatile(
      "{.reg .pred adds; setp.ne.b32 adds, %66, 0;"
      "wgmma.mma_async.sync.aligned.m64n128k16.f32.f16.f16 "
      "{%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, "
      "%16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31, "
      "%32, %33, %34, %35, %36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47, "
      "%48, %49, %50, %51, %52, %53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63},"
      "%64, %65, adds, 1, 1, 0, 1;}"
      : ALL_OF(sums.at)
      : "l"(a), "l"(b), "r"(int{adds}));
}

// The sums are named so that the compiler reads none of them before this.
__device__ inline void finish_products(Sums& some, Sums& others) {
  asm volatile("wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned 0;"
               : ALL_OF(some.at), ALL_OF(others.at)::"memory");
}
