// What rewritten CUDA code asks of the emulator's library, beside the runtime's functions.
//
// A file is compiled twice. In its checked copy every load, store and branch calls the library. Its
// unchecked copy has only the kernels, optimized, for the blocks of a large launch that are not in
// the sample. For a profile, a counted copy takes the checked one's place.
#pragma once

#include <cstdint>

#include "types.h"

#pragma GCC visibility push(default)

namespace gpulab_emulator {

// gpulab-rewrite changes these lines for the unchecked copy and for the counted one.
constexpr bool is_checked = true;
constexpr bool is_counted = false;

struct KernelInfo {
  const char* name;
  bool lacks_block_index;     // no GPU code in the file names blockIdx
  bool has_restrict = false;  // among its parameters
  // From __launch_bounds__.
  long most_threads = 1024, least_blocks = 0, most_blocks_in_a_cluster = 0;
};

// As with nvcc, kernel<<<shape>>>(arguments) is configure(shape) and then kernel(arguments). The
// kernel's function only packs its arguments for `launch`, which calls `run` for each thread.
void configure(dim3 grid, dim3 block, size_t shared_bytes = 0, cudaStream_t stream = nullptr);
void launch(const KernelInfo& kernel, void (*run)(const void*), const void* arguments,
            size_t bytes);
// For the launch that was configured last.
enum class LaunchStyle : std::uint8_t {
  plain,
  cooperative,  // its blocks may wait for each other
  library,      // it is the inside of Thrust or CUB, which is not the author's to be checked
};
void set_launch_style(LaunchStyle style);
// Says how to call the kernel with an array of pointers to its arguments.
void remember_kernel(const void* kernel, void (*call)(const void* kernel, void** arguments));
void note_library_call(const char* library);
bool is_in_kernel();
// The running thread leaves its kernel by `return`.
void note_return();

// Returns how many threads voted true.
int barrier(bool vote);
// Waits for all threads of a cooperative launch.
void grid_barrier();
bool is_cooperative();
void fence();
long long multiprocessor_clock();
[[noreturn]] void trap();
// Ends the call, and leaves its case unjudged.
[[noreturn]] void lacks(const char* feature);

enum class Collective : std::uint8_t { sync, shuffle, ballot, match, active, multiply };
// Waits for the lanes in `mask`. A shuffle returns the value of `lane`; the others return a mask of
// lanes.
std::uint64_t warp_collective(Collective collective, unsigned mask, std::uint64_t value = 0,
                              int lane = 0);

// A barrier among some of a block's threads, at which arriving and waiting are two steps.
struct SplitBarrier {
  int expected, pending;
  unsigned phase;
};
// Returns the phase to wait for.
unsigned arrive(SplitBarrier& barrier, int count);
void await(const SplitBarrier& barrier, unsigned phase);
// A shuffle among `count` threads of the block, from `first` on. It orders memory too.
std::uint64_t exchange(unsigned first, unsigned count, std::uint64_t value, unsigned source);

// A copy to shared memory that the thread starts, and that lands when it waits. `commit` ends a
// batch of them, and the wait is for all but the newest few batches.
void copy_async(void* to, const void* from, size_t bytes);
void commit_copies();
void await_copies(size_t batches_left);

// One lane's share of d = a * b + c. Each lane has a run of each matrix, in the order of its
// layout.
struct MatrixProduct {
  enum class Element : std::uint8_t { half, bfloat16, real, precise, int8, uint8, int32 };

  int m, n, k;
  Element factors, addend, result;
  bool a_by_columns, b_by_columns;
  const void *a, *b, *c;
  void* d;
};
void multiply(const MatrixProduct& share);
// A load or a store of a lane's share. Its sectors and banks are not the author's doing.
void move_fragment(void* to, const void* from, size_t bytes);

// The two halves of one atomic access. No other thread runs between them.
enum class Atomic : std::uint8_t { sum, choice, compare, exchange };
std::uint64_t begin_atomic(const volatile void* address, size_t bytes, Atomic atomic);
void end_atomic(volatile void* address, size_t bytes, std::uint64_t value);
// In a counted copy, before those two.
enum class AtomicUpdate : std::uint8_t { integer, increment, real };
void announce_atomic(const volatile void* address, size_t bytes, AtomicUpdate update);

// A thread's own array, with this much unused room on each side. It gets a copy of `initial`, or
// else poison.
constexpr size_t local_array_margin = 256;
void begin_local_array(const char* name, void* array, size_t bytes, size_t element_bytes,
                       const void* initial);
void end_local_array();
// The second is declared as the first was: extern __shared__, and of the same type.
void note_aliased_shared(const char* first, const char* second);

}  // namespace gpulab_emulator

// To any one thread these are constant, and saying so keeps their reads from being checked. So does
// their type: a dim3 has a constructor. gpulab-rewrite takes the const out for the unchecked copy.
extern "C" {
#ifdef GPULAB_EMULATOR_LIBRARY
[[gnu::tls_model("initial-exec")]] extern __thread uint3 threadIdx, blockIdx, blockDim, gridDim;
#else
[[gnu::tls_model("initial-exec")]] extern __thread const uint3 threadIdx;
[[gnu::tls_model("initial-exec")]] extern __thread const uint3 blockIdx, blockDim, gridDim;
#endif
// The unchecked copy goes from thread to thread by itself, up to this threadIdx.x.
[[gnu::tls_model("initial-exec")]] extern __thread unsigned gpulab_row_end;
}

#pragma GCC visibility pop
