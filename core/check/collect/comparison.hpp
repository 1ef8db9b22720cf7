// One output beside its reference, element by element.
#pragma once

#include <cmath>

#include "runner/workload.hpp"

namespace gpulab {

enum class Mark : std::uint8_t {
  right,
  wrong,
  unwritten,  // wrong, and still what it was before the call
  either,     // right, but it was so before the call
};

// It holds four numbers for each element, so it is made only for an output that is in doubt.
struct Comparison {
  Comparison(const Workload& workload, std::size_t output);

  std::size_t size() const { return got.size(); }
  bool is_bad(std::size_t i) const {
    return marks[i] == Mark::wrong || marks[i] == Mark::unwritten;
  }
  bool is_grid() const { return shape.size() >= 2; }
  // "c[3][7]"
  std::string name_at(std::size_t i) const;
  // Whether a value would do for element i of the reference.
  bool would_do(double value, std::size_t i) const {
    return std::abs(value - expected[i]) <= allowed[i];
  }

  std::size_t buffer;
  BufferSpec spec;
  std::vector<std::uint64_t> shape;
  std::size_t rows, columns;  // the last axis runs across
  std::vector<double> got, expected, allowed;
  std::vector<Mark> marks;
  std::vector<std::size_t> bad;
};

struct Reference {
  std::vector<double> values, allowed;
};

// Of the elements [begin, end), and for any inputs.
Reference reference_for(const Problem& problem, const BufferViews& views, const Range& range);

}  // namespace gpulab
