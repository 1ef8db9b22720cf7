// A set of moments, as sorted intervals. What came before a piece of code is nearly always "all but
// a few stretches", so the set stays short however many threads and tasks there are.
#pragma once

#include <algorithm>

#include "emulator/machine/history.hpp"

namespace gpulab::emulator {

class Moments {
 public:
  bool contains(Moment moment) const {
    const auto found = std::ranges::upper_bound(intervals_, moment, {}, &Interval::end);
    return found != intervals_.end() && found->begin <= moment;
  }
  // The first that it lacks.
  Moment first_missing() const {
    return intervals_.empty() || intervals_[0].begin > 0 ? 0 : intervals_[0].end;
  }
  std::size_t intervals() const { return intervals_.size(); }

  // From `begin` up to, and without, `end`.
  void add(Moment begin, Moment end) {
    if (begin < end) insert({begin, end});
  }

  void merge(const Moments& other) {
    for (auto next = other.intervals_.begin(); next != other.intervals_.end();) {
      const Moment covered = insert(*next).end;
      next = std::ranges::upper_bound(next, other.intervals_.end(), covered, {}, &Interval::end);
    }
  }

 private:
  struct Interval {
    Moment begin = 0, end = 0;
  };

  // Returns the interval that it has become a part of.
  Interval insert(Interval added) {
    const auto first = std::ranges::lower_bound(intervals_, added.begin, {}, &Interval::end);
    auto last = first;
    for (; last != intervals_.end() && last->begin <= added.end; ++last)
      added = {std::min(added.begin, last->begin), std::max(added.end, last->end)};
    if (first == last) return *intervals_.insert(first, added);
    *first = added;
    intervals_.erase(first + 1, last);
    return added;
  }

  std::vector<Interval> intervals_;
};

}  // namespace gpulab::emulator
