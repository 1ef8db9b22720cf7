// What a GPU would do for one instruction of a counted copy. The build leaves a table of these in
// the module, and the counters read it there.
#pragma once

#include <array>
#include <cstdint>

namespace gpulab::emulator {

inline constexpr const char* instruction_section = ".gpulab.code";

enum class Opcode : std::uint8_t {
  basic_block,  // starts one: straight code that all lanes run or none
  move,         // costs a GPU nothing, and only hands a value on
  loop_step,    // counting and testing in a loop that nvcc unrolls
  branch,
  // Integers
  integer,
  integer_divide,
  wide_integer,  // of 64 bits, which a GPU has as two halves
  wide_product,
  wide_divide_by_constant,
  wide_divide,
  convert,
  // Floats
  float_add,      // or a multiply
  float_product,  // that joins the add which uses it, as a fused multiply-add
  float_fma,
  float_compare,
  float_divide,  // or a square root
  float_quick,   // such as __expf: one trip to the special function unit
  float_exp,
  float_function,  // such as logf and sinf
  float_pow,
  // Doubles
  double_add,
  double_product,
  double_fma,
  double_compare,
  double_divide,
  double_function,
  double_pow,
  // In a thread's own array, at an index that varies
  local_load,
  local_store,
  // Between threads
  shuffle,
  barrier,
  await_copies,
  // The call before an access. It tells the counters the address.
  load,
  volatile_load,
  store,
  volatile_store,
  atomic,
  async_copy,
  fragment,  // of a matrix, for the tensor cores
  matrix_product,
  texture,
  stored,         // the store itself, which needs its value
  atomic_result,  // which a thread waits for only if it uses it
};

// One of the CPU's registers, or a slot of the stack that stands in for one.
using Register = std::uint16_t;
inline constexpr Register no_register = 0, loaded_value = 1;

// What a compiler can tell of a value, apart from the constants that are added to it.
struct Knowledge {
  static constexpr std::uint16_t most_zero_bits = 8;

  std::uint16_t zero_bits = most_zero_bits;  // at its low end
  bool is_data = false;                      // it depends on something that was loaded
  bool is_on_stack = false;                  // it points there
};

struct Instruction {
  std::int32_t place = 0;  // of its last byte, counted from this record
  Register result = no_register;
  std::array<Register, 3> operands = {};
  // Basic blocks are listed in the order in which a warp takes them when its lanes have parted. For
  // one in a loop, this many more belong to that loop.
  std::uint32_t rest_of_loop = 0;
  Opcode opcode = Opcode::move;
  std::uint8_t unrolled = 1;   // how many times, for a basic block that is a whole loop
  std::uint8_t bytes = 0;      // of an access; 0 if its call says
  std::uint8_t alignment = 0;  // of its address, as far as the compiler can prove
  Knowledge address = {};
};

}  // namespace gpulab::emulator
