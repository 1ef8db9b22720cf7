/* The binary interface between gpulab and a lab's plugin, and between gpulab and a variant's
 * module. Authors use lab.hpp and variant.hpp, and need nothing from here.
 *
 * A struct that starts with `size` may gain fields at its end; gpulab reads a field that is not
 * there as zero. Lists are arrays of pointers that end with NULL. Text is UTF-8. */
#ifndef GPULAB_ABI_H
#define GPULAB_ABI_H

/* NOLINTBEGIN(modernize-*,performance-enum-size): this header is C */
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define GPULAB_ABI_VERSION 1
#define GPULAB_MAX_RANK 4

enum { GPULAB_INTEGER, GPULAB_REAL, GPULAB_CHOICE, GPULAB_FILE };
/* A knob changes how a variant works and not the answer. A derived value is set by `prepare`. */
enum { GPULAB_PROBLEM, GPULAB_KNOB, GPULAB_DERIVED };
enum {
  GPULAB_I8,
  GPULAB_U8,
  GPULAB_I16,
  GPULAB_U16,
  GPULAB_I32,
  GPULAB_U32,
  GPULAB_I64,
  GPULAB_U64,
  GPULAB_F32,
  GPULAB_F64,
  GPULAB_F16,
  GPULAB_BF16,
  GPULAB_STRUCT_OF_FIELDS
};
enum {
  GPULAB_IN,
  GPULAB_OUT,
  GPULAB_ZEROED_OUT,
  GPULAB_IN_OUT,
  GPULAB_SCRATCH,
  GPULAB_OVERWRITABLE_IN,
  GPULAB_RETURNED /* the one element that a function returns */
};
/* How much of a buffer `fill` or `reference` can do in one call. */
enum { GPULAB_NOT_AT_ALL, GPULAB_ANY_PART, GPULAB_ONLY_WHOLE };
enum { GPULAB_SERIAL, GPULAB_OPENMP, GPULAB_CUDA, GPULAB_OPENACC };
enum { GPULAB_HOST, GPULAB_PINNED, GPULAB_DEVICE };

/* A number fills both `integer` and `real`. A choice has its text and its index, a file its path.
 */
typedef struct gpulab_value {
  int64_t integer;
  double real;
  const char* text;
} gpulab_value;

typedef struct gpulab_parameter {
  uint32_t size, type, use;
  const char* name;
  const char* help;
  gpulab_value fallback;
  const char* follows; /* an earlier parameter whose value is the default, or NULL */
  double low, high;
  int64_t multiple_of;
  double jitter; /* how far a real may be moved between calls, so that a remembered answer fails */
  const char* const* choices;
} gpulab_parameter;

/* One number in a struct. */
typedef struct gpulab_field {
  uint32_t size, element;
  uint64_t offset;
  const char* name; /* what follows an element's name, as ".position[2]" */
} gpulab_field;

typedef struct gpulab_buffer {
  uint32_t size, element, role, fill, reference;
  const char* name;
  uint64_t struct_bytes; /* this and the next are for GPULAB_STRUCT_OF_FIELDS */
  const gpulab_field* const* fields;
  const char* length; /* an output of one integer: how much of the first axis counts; or NULL */
  uint64_t any_order; /* nonzero if the order along the first axis is free */
} gpulab_buffer;

typedef struct gpulab_function {
  uint32_t size;
  uint32_t has_judge;    /* nonzero if the lab's `judge` looks at its outputs */
  const char* signature; /* its arguments are named after parameters and buffers */
  const char* returned;  /* the name of a GPULAB_RETURNED buffer, or NULL */
  const char* set_up;    /* the signature of what runs before each call, off the clock, or NULL */
  const char* tear_down; /* and after it */
} gpulab_function;

typedef struct gpulab_variant {
  uint32_t size, backend, memory;
  uint32_t many_gpus;  /* nonzero if it spreads its work over all the GPUs that it sees */
  uint32_t capability; /* the least compute capability, 80 for 8.0, or 0 */
  const char* name;
  const char* help;
  const char* source;        /* NULL: the name, with .cu or .cpp */
  const char* openmp_source; /* a second file, compiled for OpenMP, or NULL */
  const char* const* knobs;
  const char* const* libraries;
  const char* const* functions;       /* those that it defines; none means all */
  const char* const* further_sources; /* beside the first, and built with it */
  const char* builds_on;              /* the rung below; NULL: the last before it on the same processor */
  uint32_t only_capability;           /* nonzero if no later GPU than `capability` runs it */
  uint32_t tensor_products;           /* products of halves on tensor cores for each of the lab's, or 0 */
} gpulab_variant;

typedef struct gpulab_shape {
  uint64_t rank;
  uint64_t extent[GPULAB_MAX_RANK]; /* row-major: the last one varies fastest */
} gpulab_shape;

/* One setting of the parameters. gpulab owns all of it; each array is in the order of the lab's
 * list. */
typedef struct gpulab_case {
  uint32_t size;
  gpulab_value* values;
  gpulab_shape* shapes;
  void* const* before; /* the buffers as the variant got them; NULL during `prepare` */
  void* const* after;  /* and as it left them */
  double flops, bytes, units;
  uint64_t function; /* which is called. The buffers that only others have are NULL. */
} gpulab_case;

/* Each function returns NULL, or a message that stays valid until that thread's next call.
 * They may be called from several threads at once. */
typedef struct gpulab_lab {
  uint32_t size;
  const char* name;
  const char* title;
  const char* signature; /* of its only function, if `functions` is NULL */
  const char* unit;      /* what `units` counts, or NULL */
  const gpulab_parameter* const* parameters;
  const gpulab_buffer* const* buffers;
  const gpulab_variant* const* variants; /* the first is the default baseline */
  const void* self;

  /* Sets the derived values, the shapes and the work. A message refuses the parameters. */
  const char* (*prepare)(const void* self, gpulab_case* c);
  /* Writes elements [begin, end) of an input to the start of `to`. The same seed gives the same
   * elements. */
  const char* (*fill)(const void* self, const gpulab_case* c, uint32_t buffer, uint64_t seed, uint64_t begin, uint64_t end,
                      void* to);
  /* The same for the right output: doubles for a floating-point buffer, else int64_t. Both arrays
   * come zeroed. A struct has such an entry in each for every field, one struct after another. */
  const char* (*reference)(const void* self, const gpulab_case* c, uint32_t buffer, uint64_t begin, uint64_t end, void* expected,
                           double* allowed);
  /* May be NULL. A message says what is wrong with the outputs. */
  const char* (*judge)(const void* self, const gpulab_case* c);

  const gpulab_function* const* functions;
  const char* const* headers; /* in the lab's folder `include`; they go before every variant */
  int64_t order;              /* its place in a term, from 1; or 0 */
} gpulab_lab;

/* What a plugin may ask of gpulab, from any thread. Messages are as above. */
typedef struct gpulab_services {
  uint32_t size;
  /* Calls `take` with a PNG or PPM file's red, green, blue and alpha bytes, row by row. */
  const char* (*read_image)(const char* path, void* to,
                            void (*take)(void* to, uint32_t height, uint32_t width, const uint8_t* pixels));
} gpulab_services;

/* The one symbol that a plugin exports, under the name gpulab_plugin. */
typedef struct gpulab_plugin_entry {
  uint32_t abi_version, size;
  /* The plugin owns the lab, which lives until it is unloaded. */
  const char* (*describe)(const gpulab_lab** lab);
  /* May be NULL. It is called before `describe`, and the services outlive the plugin. */
  void (*offer)(const gpulab_services* services);
} gpulab_plugin_entry;

/* What a variant may ask of the worker, from any thread, during a call. */
typedef struct gpulab_host {
  uint32_t size;
  const gpulab_value* (*param)(const char* name); /* NULL if it is not set */
  void (*note)(const char* key, const char* value);
} gpulab_host;

typedef struct gpulab_argument {
  int64_t integer;
  double real;
  void* pointer;
} gpulab_argument;

/* What a module exports: gpulab_entry calls its first function, and gpulab_entry_NAME any other. A
 * struct that is passed by value comes as a pointer. For a function that returns a value, one more
 * argument points to where that goes. */
typedef void gpulab_module_entry(const gpulab_host* host, const gpulab_argument* arguments);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*,performance-enum-size) */

#endif
