// With -dP, GCC writes above each instruction what it means, in its register transfer language:
//
//   #(insn 51 50 52 4 (set (reg:SF 20 xmm0) (mult:SF (reg:SF 20 xmm0) (reg:SF 21 xmm1))))
//       mulss %xmm1, %xmm0
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gpulab {

struct Rtl {
  std::string_view code;   // "mult"
  std::string_view flags;  // "/u" for memory that never changes
  std::string_view mode;   // "SF" for a float, "DF" for a double, "SI" for an int
  std::string_view word;   // a register's number, a constant's value or a symbol's name
  std::string_view
      notes;  // of memory: "3 p->x+0 S4 A128" has its name, bytes and alignment in bits
  std::vector<Rtl> operands;

  // Its word, or 0.
  int number() const;
  // The first with that code, at any depth, or null.
  const Rtl* find(std::string_view wanted) const;
  // An empty one if there are too few.
  const Rtl& operator[](std::size_t operand) const;
};

// The result points into `text`.
Rtl parse_rtl(std::string_view text);

}  // namespace gpulab
