// The kinds of finding. Their names are public: they stand in JSON, lab.yaml and the manual.
#pragma once

#include <array>
#include <cstdint>
#include <string>

// clang-format off
#define GPULAB_KINDS(X)                                                                           \
  /* compiling */                                                                                 \
  X(compile_error) X(wrong_signature) X(old_cuda) X(missing_file) X(too_large) X(comma_operator)  \
  /* what was never written */                                                                    \
  X(unwritten) X(tail_unwritten) X(first_block_only) X(same_elements) X(rows_unwritten)           \
  X(columns_unwritten) X(gaps_unwritten) X(axes_swapped) X(remainder_dropped)                     \
  X(elements_for_bytes)                                                                           \
  /* wrong places */                                                                              \
  X(transposed) X(shifted) X(wrong_slice) X(input_transposed) X(inputs_swapped)                   \
  X(input_used_twice) X(copy_of_input) X(pitch_ignored) X(slices_overlap)                         \
  /* wrong values */                                                                              \
  X(nan) X(all_zero) X(scaled) X(off_by_constant) X(terms_missing) X(filled_by_bytes)             \
  X(unset_variable) X(lost_precision) X(mismatch)                                                 \
  /* from call to call */                                                                         \
  X(varies) X(stale) X(uses_old_output) X(second_call)                                            \
  /* what the failing cases share */                                                              \
  X(only_not_square) X(only_not_multiple) X(only_large) X(only_several_threads)                   \
  X(only_several_gpus)                                                                            \
  /* memory */                                                                                    \
  X(out_of_bounds) X(use_after_free) X(misaligned) X(null_pointer) X(constant_written)            \
  X(too_much_shared) X(host_pointer) X(device_pointer) X(wrong_device) X(uninitialized_read)      \
  X(input_changed) X(gpu_fault) X(address_of_pointer) X(shared_aliased)                           \
  /* threads and streams */                                                                       \
  X(shared_race) X(global_race) X(divergent_barrier) X(warp_mask) X(idle_lane) X(unordered)       \
  X(not_waited)                                                                                   \
  /* OpenMP and OpenACC */                                                                        \
  X(data_race) X(loop_dependence) X(missing_reduction) X(shared_variable) X(deadlock)             \
  X(not_copied_back) X(stale_copy) X(not_present)                                                 \
  /* calls to CUDA */                                                                             \
  X(cuda_error) X(bad_launch) X(copy_direction) X(bad_free) X(bad_stream) X(kernel_called)        \
  /* compute-sanitizer */                                                                         \
  X(sanitizer_memcheck) X(sanitizer_racecheck) X(sanitizer_synccheck) X(sanitizer_initcheck)      \
  X(sanitized) X(no_sanitizer)                                                                    \
  /* the task's rules */                                                                          \
  X(not_on_gpu) X(not_parallel) X(idle_gpus) X(forbidden_library) X(hidden_case)                  \
  /* not returning */                                                                             \
  X(crash) X(stack_overflow) X(timeout) X(exit) X(assertion)                                      \
  /* warnings and notes */                                                                        \
  X(compiler_warning) X(one_gang) X(loops) X(leak) X(uncoalesced)                                 \
  X(bank_conflict) X(no_picture) X(early_clock) X(emulated_time) X(requirement_unmet)             \
  X(header_ignored)                                                                               \
  /* what was not checked */                                                                      \
  X(sampled) X(dry_call) X(unsupported) X(unavailable) X(no_reference) X(over_limit)
// clang-format on

namespace gpulab {

#define GPULAB_KIND_ENUMERATOR(name) name,
#define GPULAB_KIND_VALUE(name) Kind::name,

enum class Kind : std::uint8_t { GPULAB_KINDS(GPULAB_KIND_ENUMERATOR) };
inline constexpr std::array all_kinds{GPULAB_KINDS(GPULAB_KIND_VALUE)};

// "out-of-bounds"
std::string name_of(Kind kind);

}  // namespace gpulab
