/* What gpulab-rewrite puts in the place of an OpenACC directive, and around an OpenMP one. It is C,
 * since the author's file may be.
 *
 *   #pragma acc parallel loop copyout(z[0:n])     { guard = gpulab_enter(gpulab_parallel, frame);
 *                                                   gpulab_item(gpulab_copyout, "z", &z, ...);
 *                                                   gpulab_dimension(0, n, sizeof z[0], &z[0]);
 *                                                   gpulab_start();
 *                                                   while (gpulab_next_gang()) { ...
 *   for (int i = 0; i < n; ++i) z[i] = 0;             for (...) if (gpulab_iteration()) z[i] = 0;
 * }}
 */
#ifndef GPULAB_EMULATOR_DIRECTIVES_H
#define GPULAB_EMULATOR_DIRECTIVES_H

/* NOLINTBEGIN(performance-enum-size): C cannot say how wide an enum is */
enum gpulab_construct {
  /* OpenACC's compute constructs, and a loop in one */
  gpulab_parallel,
  gpulab_kernels,
  gpulab_serial,
  gpulab_loop,
  /* its other directives */
  gpulab_data,
  gpulab_declare, /* outside any function */
  gpulab_enter_data,
  gpulab_exit_data,
  gpulab_update,
  gpulab_wait,
  gpulab_set,
  /* OpenMP's. GCC still compiles these, so the emulator is told only what it could not see. */
  gpulab_omp_region,
  gpulab_omp_simd,
  gpulab_omp_for
};

/* What OpenACC's regions may reach of the host's memory with no data clause. */
enum gpulab_sharing {
  gpulab_shares_nothing,
  gpulab_shares_by_implied_clause, /* nvc works out many a clause by itself */
  gpulab_shares_heap,              /* -gpu=managed */
  gpulab_shares_all                /* -acc=multicore */
};
#ifdef GPULAB_SHARING
__attribute__((weak, used)) enum gpulab_sharing gpulab_host_sharing = GPULAB_SHARING;
#endif

enum gpulab_clause {
  gpulab_copy,
  gpulab_copyin,
  gpulab_copyout,
  gpulab_create,
  gpulab_present,
  gpulab_no_create,
  gpulab_delete,
  gpulab_attach,
  gpulab_deviceptr,
  gpulab_update_self,
  gpulab_update_device,
  gpulab_private,
  gpulab_firstprivate,
  gpulab_reduction,
  gpulab_counter, /* a loop's own variable */
  gpulab_mapped,  /* by OpenMP, which is GCC's work, so only the name is of use */
  /* A variable from outside the construct that no clause names. */
  gpulab_assigned,
  gpulab_only_assigned, /* by a task or a target region, so the value is meant for later code */
  gpulab_used
};

enum gpulab_setting {
  gpulab_if,
  gpulab_async,
  gpulab_wait_for,
  gpulab_wait_for_all,
  gpulab_wait_on_device,
  gpulab_num_gangs,
  gpulab_num_workers,
  gpulab_vector_length,
  gpulab_device_num,
  gpulab_on_host,
  gpulab_default_async,
  gpulab_safelen,
  gpulab_collapse,
  gpulab_reduces_with,
  gpulab_flags
};

enum gpulab_flag {
  gpulab_gang = 1 << 0, /* of a region: it has a loop that gangs share */
  gpulab_worker = 1 << 1,
  gpulab_vector = 1 << 2,
  gpulab_independent = 1 << 3,
  gpulab_auto = 1 << 4,
  gpulab_fixed_schedule = 1 << 5, /* the program says which iterations stay together */
  gpulab_nowait = 1 << 6,
  gpulab_has_if = 1 << 7,
  gpulab_finalize = 1 << 8,
  gpulab_if_present = 1 << 9,
  gpulab_default_present = 1 << 10,
  gpulab_zero = 1 << 11,
  gpulab_is_task = 1 << 12
};
/* Of the last item, a reduction. */
enum gpulab_operator {
  gpulab_other_operator,
  gpulab_sum,
  gpulab_product,
  gpulab_max,
  gpulab_min,
  gpulab_bit_and,
  gpulab_bit_or,
  gpulab_bit_xor,
  gpulab_and,
  gpulab_or
};

/* As __builtin_classify_type numbers them. */
enum gpulab_type {
  gpulab_integer = 1,
  gpulab_pointer = 5,
  gpulab_real = 8,
  gpulab_struct = 12,
  gpulab_array = 14
};
/* NOLINTEND(performance-enum-size) */

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* `frame` is that of the function that the construct is in. The result is only for gpulab_leave. */
int gpulab_enter(int construct, const void* frame) __attribute__((nothrow));
void gpulab_give(int setting, long value) __attribute__((nothrow));
/* For a pointer that is only used, `address` is its value.
 */
void gpulab_item(int clause, const char* name, const volatile void* address, __SIZE_TYPE__ bytes,
                 int type) __attribute__((nothrow));
/* Makes the last item a section. `first` is the address of the element 0. */
void gpulab_dimension(long lower, long length, int has_length, __SIZE_TYPE__ element_bytes,
                      const volatile void* first) __attribute__((nothrow));

void gpulab_start(void) __attribute__((nothrow));
void gpulab_leave(int* guard) __attribute__((nothrow));

/* Whether there is one more gang to run the region. */
int gpulab_next_gang(void) __attribute__((nothrow));
/* Whether the running gang is to do this iteration of the innermost loop. */
int gpulab_iteration(void) __attribute__((nothrow));
/* The same place in a loop that OpenMP's threads share. It is true at a thread's first iteration,
 * where the settings and gpulab_start follow. */
int gpulab_omp_iteration(int loop) __attribute__((nothrow));
/* In a task, with the address that a variable has there. */
void gpulab_task_sees(const volatile void* address) __attribute__((nothrow));
/* For `host_data`. */
void* gpulab_device_address(const char* name, const volatile void* host, int if_present)
    __attribute__((nothrow));

/* The author's own calls, which the emulator must tell from those that GCC adds. */
int gpulab_omp_get_thread_num(void) __attribute__((nothrow));
int gpulab_omp_get_num_threads(void) __attribute__((nothrow));

#pragma GCC visibility pop
#ifdef __cplusplus
}

/* Only the sizes of these are taken. */
template <class Target>
char gpulab_if_pointer_or_array(Target*);
long gpulab_if_pointer_or_array(...);
template <class Element, __SIZE_TYPE__ Count>
char gpulab_if_array(Element (&)[Count]);
long gpulab_if_array(...);

/* It has the compiler answer at once, before it has worked out any variable's value. */
template <bool Value>
struct gpulab_constant {
  static constexpr bool value = Value;
};

/* The address of an object, or the value of a pointer. To take the pointer's own address would keep
 * it out of a register, and every use of it would then be one more access to check. */
template <bool IsPointerOrArray>
struct gpulab_place {
  static const volatile void* of(const volatile void* pointer) { return pointer; }
};

template <>
struct gpulab_place<false> {
  /* No template takes rows whose length varies. */
  static const volatile void* of(const volatile void* rows) { return rows; }
  template <class Object>
  static const volatile void* of(Object& object) {
    return __builtin_addressof(object);
  }
};
#endif

#endif
