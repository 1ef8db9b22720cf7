#include "toolchain/emulator_library.hpp"

#include "toolchain/compilers.hpp"
#include "toolchain/flags.hpp"

namespace gpulab {
namespace {

// The emulator has a __wrap_ function for each.
Strings wrapped_functions() {
  constexpr const char* hooks =
      "memcpy memmove memset fopen fwrite _ZNSo5writeEPKcl __assert_fail __sanitizer_cov_trace_pc "
      "__ubsan_handle_type_mismatch_v1 __ubsan_handle_float_cast_overflow "
      "__ubsan_handle_out_of_bounds";
  constexpr const char* clocks =
      "clock time gettimeofday clock_gettime timespec_get _ZNSt6chrono3_V212steady_clock3nowEv "
      "_ZNSt6chrono3_V212system_clock3nowEv";
  constexpr const char* heap =
      "malloc calloc realloc aligned_alloc posix_memalign free _Znwm _Znam _ZnwmSt11align_val_t "
      "_ZnamSt11align_val_t _ZdlPv _ZdaPv _ZdlPvm _ZdaPvm _ZdlPvSt11align_val_t "
      "_ZdaPvSt11align_val_t _ZdlPvmSt11align_val_t _ZnwmRKSt9nothrow_t _ZnamRKSt9nothrow_t";
  constexpr const char* threads =
      "pthread_create pthread_join _ZNSt6thread4joinEv _ZNSt6thread20hardware_concurrencyEv "
      "_ZNSt6thread15_M_start_threadESt10unique_ptrINS_6_StateESt14default_deleteIS1_EEPFvvE";
  constexpr const char* waits =
      "pthread_mutex_lock pthread_mutex_trylock pthread_mutex_unlock pthread_cond_wait "
      "pthread_cond_timedwait pthread_cond_clockwait pthread_cond_signal pthread_cond_broadcast "
      "pthread_barrier_init pthread_barrier_destroy pthread_barrier_wait sem_post sem_wait "
      "pthread_once __cxa_guard_acquire __cxa_guard_abort __cxa_guard_release syscall sched_yield "
      "sleep usleep nanosleep pthread_rwlock_rdlock pthread_rwlock_wrlock pthread_spin_lock "
      "pthread_mutex_timedlock pthread_mutex_clocklock sem_timedwait sem_trywait "
      "_ZNSt18condition_variable4waitERSt11unique_lockISt5mutexE "
      "_ZNSt18condition_variable10notify_oneEv _ZNSt18condition_variable10notify_allEv "
      "_ZNSt28__atomic_futex_unsigned_base19_M_futex_wait_untilEPjjbNSt6chrono8durationIlSt5ratioIL"
      "l1ELl1EEEENS2_IlS3_ILl1ELl1000000000EEEE "
      "_ZNSt28__atomic_futex_unsigned_base26_M_futex_wait_until_steadyEPjjbNSt6chrono8durationIlSt5"
      "ratioILl1ELl1EEEENS2_IlS3_ILl1ELl1000000000EEEE";
  return split(join(std::array{hooks, clocks, heap, threads, waits}, " "), " ");
}

}  // namespace

Strings hook_flags() {
  return {"-fsanitize=thread", "--param=tsan-distinguish-volatile=1",
          "--param=tsan-instrument-func-entry-exit=0", "-fsanitize-coverage=trace-pc", "-Wno-tsan"};
}

Strings wrapping_flags() { return prefixed("-Wl,--wrap=", wrapped_functions()); }

Strings unset_variable_flags() {
  return host_compiler().major >= 12 ? Strings{"-ftrivial-auto-var-init=pattern"} : Strings();
}

Strings checked_flags() {
  return joined({{"-Og", "-fsanitize=alignment", "-fno-builtin"}, hook_flags()});
}

// It is optimized as nvcc would: loops of a fixed length are unrolled, and values stay in
// registers. What would merge, copy or move basic blocks is switched off, since they tell where
// lanes meet again.
Strings counted_flags() {
  return joined(
      {split("-O3 -w -msse4.1 -fno-math-errno -fno-trapping-math -fno-tree-vectorize "
             "-fno-thread-jumps "
             "-fno-tree-dominator-opts -fno-split-paths -fno-unswitch-loops -fno-split-loops "
             "-fno-version-loops-for-strides -fno-loop-unroll-and-jam -fno-loop-interchange "
             "-fno-predictive-commoning -fno-tree-loop-distribution "
             "-fno-tree-loop-distribute-patterns "
             "-fno-tree-tail-merge -fno-crossjumping -fno-store-merging -fno-jump-tables "
             "-fno-reorder-blocks -fno-reorder-blocks-and-partition -fno-schedule-insns2 "
             "-fno-optimize-sibling-calls -fno-ipa-icf -fno-shrink-wrap "
             "--param=max-completely-peel-times=64 --param=max-completely-peeled-insns=4000 "
             "--param=max-peel-branches=64",
             " "),
       hook_flags()});
}

Strings unchecked_flags() {
  return {"-O2", "-fpeel-loops", "-fwhole-program", "-fno-math-errno", "-w"};
}

// With inlining, an access inside the standard library still has the author's line. What would
// move an access away from its line, or hide it from the hooks, is switched off.
Strings host_code_flags() {
  Strings flags = {"-O1",
                   "-fstrict-aliasing",
                   "-fno-tree-sink",
                   "-fno-ipa-reference-addressable",
                   "-fno-builtin-memcpy",
                   "-fno-builtin-memmove",
                   "-fno-builtin-memset",
                   "-fno-math-errno",
                   "-fsanitize=bounds",  // for arrays that are variables, which have no guards
                   "-U_FORTIFY_SOURCE",
                   "-fno-plt",
                   "-pipe"};
  flags.emplace_back(host_compiler().major >= 12 ? "-fno-move-loop-stores" : "-fno-tree-loop-im");
  return flags;
}

Strings dropping_constructors_of(const std::string& object) {
  return {"objcopy", "--remove-section=.init_array*", "--remove-section=.fini_array*", object};
}

BuildCommand link_to_emulator(const Strings& objects, const Strings& linker,
                              const Strings& libraries) {
  const Strings all = joined({linker_flags(), linker});
  return {.arguments = joined({{host_compiler().path, "-pthread", "-foffload=disable", "-shared",
                                "-o", "module.so"},
                               prefixed("-Wl,", all),
                               wrapping_flags(),
                               objects,
                               {"-Llibexec", "-lgpulab-emulator"},
                               libraries})};
}

}  // namespace gpulab
