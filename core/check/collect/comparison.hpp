// One output beside its reference, element by element.
#pragma once

#include <cmath>

#include "runner/colours.hpp"
#include "runner/workload.hpp"

namespace gpulab {

enum class Mark : std::uint8_t {
  right,
  wrong,
  unwritten,  // wrong, and still what it was before the call
  either,     // right, but it was so before the call
};

inline bool is_bad_mark(Mark mark) { return mark == Mark::wrong || mark == Mark::unwritten; }

// An output in colour beside its reference.
struct PicturePair {
  Picture yours, right;
  std::vector<Mark> marks;  // of each pixel
};

// It holds four numbers for each element, so it is made only for an output that is in doubt. Of a
// struct it has one field, the first that goes wrong.
struct Comparison {
  Comparison(const Workload& workload, std::size_t output);

  std::size_t size() const { return got.size(); }
  bool is_bad(std::size_t i) const { return is_bad_mark(marks[i]); }
  bool is_grid() const { return shape.size() >= 2; }
  // "c[3][7]", "bodies[3].mass"
  std::string name_at(std::size_t i) const;
  // Whether a value would do for element i of the reference.
  bool would_do(double value, std::size_t i) const {
    return std::abs(value - expected[i]) <= allowed[i];
  }

  std::size_t buffer;
  BufferSpec spec;
  std::string name;  // "c", "bodies.mass", or for what is returned "reduce()"
  std::size_t field = 0;
  Element element = Element::f32;  // of that field
  std::vector<std::uint64_t> shape;
  std::size_t rows = 0, columns = 1;  // the last axis runs across
  std::vector<double> got, expected, allowed;
  std::vector<Mark> marks;
  std::vector<std::size_t> bad;
  std::optional<PicturePair> pictures;
};

struct Reference {
  std::vector<double> values, allowed;
};

// Of the elements [begin, end), and for any inputs.
Reference reference_for(const Problem& problem, const BufferViews& views, const Range& range,
                        std::size_t field);

}  // namespace gpulab
