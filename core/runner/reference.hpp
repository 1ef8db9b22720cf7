// The right values of a part of an output, as the lab works them out.
#pragma once

#include <bit>
#include <cmath>

#include "runner/workload.hpp"

namespace gpulab {

// False for NaN. Integers are compared as integers, since a double cannot hold every one.
template <class T>
bool agrees(T got, ExpectedType<T> expected, double allowed) {
  const auto value = static_cast<ExpectedType<T>>(got);
  return value == expected || (allowed > 0 && std::abs(static_cast<double>(value) -
                                                       static_cast<double>(expected)) <= allowed);
}

class RightValues {
 public:
  // For any inputs. A reference that cannot start in the middle is worked out whole.
  RightValues(const Problem& problem, const BufferViews& views, const Range& range)
      : spec_(problem.buffers()[range.buffer]), fields_(spec_.fields.size()) {
    const bool is_whole = spec_.reference == Parts::whole;
    first_ = is_whole ? 0 : range.begin;
    const std::size_t end = is_whole ? problem.elements(range.buffer) : range.end;
    values_.resize((end - first_) * fields_);
    allowed_.resize(values_.size());
    if (end > first_)
      problem.reference(views, range.buffer, first_, end, values_.data(), allowed_.data());
  }

  // For a field of type T. An index counts from the output's start.
  template <class T>
  ExpectedType<T> exact(std::size_t index, std::size_t field) const {
    return std::bit_cast<ExpectedType<T>>(values_[place_of(index, field)]);
  }
  double value(std::size_t index, std::size_t field) const {
    return is_floating(spec_.fields[field].element)
               ? exact<double>(index, field)
               : static_cast<double>(exact<std::int64_t>(index, field));
  }
  double allowed(std::size_t index, std::size_t field) const {
    return allowed_[place_of(index, field)];
  }

 private:
  std::size_t place_of(std::size_t index, std::size_t field) const {
    return (index - first_) * fields_ + field;
  }

  const BufferSpec& spec_;
  std::size_t fields_, first_ = 0;
  std::vector<std::uint64_t> values_;  // the bits of a double, or of a signed integer
  std::vector<double> allowed_;
};

}  // namespace gpulab
