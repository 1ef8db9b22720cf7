// One output beside its reference, element by element.
#pragma once

#include "runner/workload.hpp"

namespace gpulab {

enum class Mark : std::uint8_t {
  right,
  wrong,
  unwritten,  // wrong, and still what it was before the call
  either,     // right, but it was so before the call
};

struct Comparison {
  // Holds five numbers for each element, so it is made only for an output that is known to be
  // wrong.
  Comparison(const Workload& workload, std::size_t output);

  std::size_t size() const { return got.size(); }
  bool is_bad(std::size_t i) const {
    return marks[i] == Mark::wrong || marks[i] == Mark::unwritten;
  }
  bool is_grid() const { return rank >= 2; }
  std::string name_at(std::size_t i) const { return problem.element_name(buffer, i); }
  // Whether a value would do for element i of the reference.
  bool would_do(double value, std::size_t i) const {
    return std::abs(value - expected[i]) <= allowed[i];
  }
  // "z[3] is 1.5, not 2; 7 of 257 elements are wrong."
  std::string summary() const;

  const Problem& problem;
  std::size_t buffer;
  const BufferSpec& spec;
  std::size_t rank, rows, columns;  // the last axis runs across
  std::vector<double> got, expected, allowed;
  std::vector<Mark> marks;
  std::vector<std::size_t> bad;
};

// The reference for other inputs than the workload's.
struct Reference {
  std::vector<double> values, allowed;
};
Reference reference_for(const Problem& problem, const BufferViews& views, std::size_t output);

}  // namespace gpulab
