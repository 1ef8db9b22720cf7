// An output is compared with the lab's reference in pieces, on all cores, so that the expected
// values of a large one need not be held at once. Each piece gives a tally, and the tallies are
// added up.
#include "runner/verify.hpp"

#include <limits>
#include <mutex>

#include "base/parallel.hpp"
#include "base/units.hpp"

namespace gpulab {
namespace {

struct Tally {
  std::size_t wrong = 0;
  std::size_t differing = 0;     // right, but not equal to the reference
  std::size_t first = SIZE_MAX;  // the index of the first that is wrong
  double first_expected = 0;
  double worst = 0;    // the largest error of those that are right
  double largest = 0;  // of the expected values
  double of_allowed = 0;

  void add(const Tally& other) {
    wrong += other.wrong;
    differing += other.differing;
    if (other.first < first) {
      first = other.first;
      first_expected = other.first_expected;
    }
    worst = std::max(worst, other.worst);
    largest = std::max(largest, other.largest);
    of_allowed = std::max(of_allowed, other.of_allowed);
  }
};

template <class T>
Tally compare_as(const Workload& workload, const Range& range) {
  const std::size_t count = range.end - range.begin;
  std::vector<ExpectedType<T>> expected(count);
  std::vector<double> allowed(count);
  workload.problem().reference(workload.views(), range.buffer, range.begin, range.end,
                               expected.data(), allowed.data());
  const T* got = reinterpret_cast<const T*>(workload.data(range.buffer)) + range.begin;
  Tally tally;
  for (std::size_t i = 0; i < count; ++i) {
    const auto right = static_cast<double>(expected[i]);
    tally.largest = std::max(tally.largest, std::abs(right));
    if (static_cast<ExpectedType<T>>(got[i]) == expected[i]) continue;
    if (!agrees(got[i], expected[i], allowed[i])) {
      if (tally.wrong == 0) {
        tally.first = range.begin + i;
        tally.first_expected = right;
      }
      ++tally.wrong;
      continue;
    }
    const double error = std::abs(static_cast<double>(got[i]) - right);
    ++tally.differing;
    tally.worst = std::max(tally.worst, error);
    tally.of_allowed = std::max(tally.of_allowed, error / allowed[i]);
  }
  return tally;
}

Tally compare_range(const Workload& workload, const Range& range) {
  return with_element_type(workload.problem().lab().buffers[range.buffer].element,
                           [&]<class T>(T) { return compare_as<T>(workload, range); });
}

// Cheap elements are checked in pieces that stay in cache; a costly reference, such as a BLAS call,
// needs large ones.
std::size_t piece_size(const Problem& problem, std::size_t buffer) {
  const std::size_t count = problem.elements(buffer);
  if (problem.lab().buffers[buffer].reference == Parts::whole) return count;
  constexpr double costly_flops_per_element = 500;
  if (problem.flops() <= costly_flops_per_element * static_cast<double>(count)) return 1 << 13;
  const std::size_t two_for_each_core = count / 2 / static_cast<std::size_t>(usable_cores());
  return std::clamp<std::size_t>(two_for_each_core, 1 << 14, 1 << 20);
}

Tally compare_buffer(const Workload& workload, std::size_t buffer) {
  const std::size_t count = workload.problem().elements(buffer);
  const std::size_t grain = piece_size(workload.problem(), buffer);
  Tally total;
  std::mutex mutex;
  parallel_for(count, grain, [&](std::size_t begin, std::size_t end) {
    const Tally part = compare_range(workload, {buffer, begin, end});
    const std::lock_guard lock(mutex);
    total.add(part);
  });
  return total;
}

std::string first_wrong(const Workload& workload, std::size_t buffer, const Tally& tally) {
  const Element element = workload.problem().lab().buffers[buffer].element;
  const std::string name = workload.problem().element_name(buffer, tally.first);
  if (workload.is_poison(buffer, tally.first)) return name + " was never written";
  return fmt::format(
      "{} is {}, not {}", name,
      format_element(element, element_at(element, workload.data(buffer), tally.first)),
      format_element(element, tally.first_expected));
}

Deviation deviation_of(const Tally& tally, Element element, std::size_t count) {
  Deviation deviation{
      .absolute = tally.worst,
      .of_allowed = tally.of_allowed,
      .differing = static_cast<double>(tally.differing) / static_cast<double>(count)};
  if (tally.largest == 0) return deviation;
  deviation.relative = tally.worst / tally.largest;
  if (!is_floating(element)) return deviation;
  const int fraction_bits = element == Element::f32 ? 23 : 52;
  const double ulp = std::ldexp(1.0, std::ilogb(tally.largest) - fraction_bits);
  deviation.ulps = tally.worst / ulp;
  return deviation;
}

}  // namespace

std::string format_element(Element element, double value) {
  if (std::isnan(value)) return "NaN";
  if (!is_floating(element)) return fmt::format("{:.0f}", value);
  return element == Element::f32 ? fmt::format("{}", static_cast<float>(value))
                                 : fmt::format("{}", value);
}

Verdict verify_whole(const Workload& workload) {
  const Problem& problem = workload.problem();
  const auto& buffers = problem.lab().buffers;
  for (std::size_t b = 0; b < buffers.size(); ++b) {
    if (const auto stray = workload.stray_writes(b)) {
      const char* side = stray->first < 0 ? "before the start of" : "past the end of";
      return {.fault = fmt::format("it wrote {} {}", side, buffers[b].name)};
    }
    if (buffers[b].role != Role::in) continue;
    if (const auto changed = workload.first_changed(b))
      return {.fault = "it changed the input " + problem.element_name(b, *changed)};
  }
  Verdict verdict;
  for (std::size_t b = 0; b < buffers.size(); ++b) {
    if (!is_output(buffers[b].role) || buffers[b].reference == Parts::none) continue;
    const Tally tally = compare_buffer(workload, b);
    if (tally.wrong > 0) {
      return {.fault =
                  fmt::format("{}; wrong are {} of {}", first_wrong(workload, b, tally),
                              format_count(static_cast<std::int64_t>(tally.wrong)),
                              plural(static_cast<std::int64_t>(problem.elements(b)), "element"))};
    }
    const Deviation deviation = deviation_of(tally, buffers[b].element, problem.elements(b));
    if (deviation.relative >= verdict.deviation.relative) verdict.deviation = deviation;
  }
  verdict.fault = problem.judge(workload.views());
  return verdict;
}

std::string verify_ranges(const Workload& workload, const std::vector<Range>& ranges) {
  std::vector<std::size_t> seen_whole;
  for (const auto& range : ranges) {
    const Parts parts = workload.problem().lab().buffers[range.buffer].reference;
    if (parts == Parts::none || has(seen_whole, range.buffer)) continue;
    if (parts == Parts::whole) seen_whole.push_back(range.buffer);
    const Tally tally = parts == Parts::whole ? compare_buffer(workload, range.buffer)
                                              : compare_range(workload, range);
    if (tally.wrong > 0) return first_wrong(workload, range.buffer, tally);
  }
  return workload.problem().judge(workload.views());
}

}  // namespace gpulab
