// An output is compared with the lab's reference in pieces, on all cores, so that the expected
// values of a large one need not be held at once. Each piece gives a tally, and the tallies are
// added up.
#include "runner/verify.hpp"

#include <limits>
#include <mutex>

#include "base/parallel.hpp"
#include "base/translation.hpp"
#include "base/units.hpp"
#include "runner/any_order.hpp"
#include "runner/reference.hpp"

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

// One for each field.
using Tallies = std::vector<Tally>;

template <class T>
Tally compare_as(const Workload& workload, const Range& range, std::size_t field,
                 const RightValues& values) {
  const BufferSpec& spec = workload.problem().buffers()[range.buffer];
  const std::byte* start = spec.address_of(workload.data(range.buffer), 0, field);
  Tally tally;
  for (std::size_t i = range.begin; i < range.end; ++i) {
    const T got = load_number<T>(start + i * spec.element_bytes);
    const ExpectedType<T> expected = values.exact<T>(i, field);
    const auto right = static_cast<double>(expected);
    tally.largest = std::max(tally.largest, std::abs(right));
    if (static_cast<ExpectedType<T>>(got) == expected) continue;
    if (!agrees(got, expected, values.allowed(i, field))) {
      if (tally.wrong == 0) {
        tally.first = i;
        tally.first_expected = right;
      }
      ++tally.wrong;
      continue;
    }
    const double error = std::abs(static_cast<double>(got) - right);
    ++tally.differing;
    tally.worst = std::max(tally.worst, error);
    tally.of_allowed = std::max(tally.of_allowed, error / values.allowed(i, field));
  }
  return tally;
}

Tallies compare_range(const Workload& workload, const Range& range) {
  const RightValues values(workload.problem(), workload.views(), range);
  Tallies tallies;
  for (const Field& field : workload.problem().buffers()[range.buffer].fields) {
    tallies.push_back(with_element_type(field.element, [&]<class T>(T) {
      return compare_as<T>(workload, range, tallies.size(), values);
    }));
  }
  return tallies;
}

// Cheap elements are checked in pieces that stay in cache; a costly reference, such as a BLAS call,
// needs large ones.
std::size_t piece_size(const Problem& problem, std::size_t buffer) {
  const std::size_t count = problem.elements(buffer);
  if (problem.buffers()[buffer].reference == Parts::whole) return count;
  constexpr double costly_flops_per_element = 500;
  if (problem.flops() <= costly_flops_per_element * static_cast<double>(count)) return 1 << 13;
  const std::size_t two_for_each_core = count / 2 / static_cast<std::size_t>(usable_cores());
  return std::clamp<std::size_t>(two_for_each_core, 1 << 14, 1 << 20);
}

Tallies compare_buffer(const Workload& workload, std::size_t buffer, std::size_t length) {
  Tallies totals(workload.problem().buffers()[buffer].fields.size());
  std::mutex mutex;
  parallel_for(length, piece_size(workload.problem(), buffer),
               [&](std::size_t begin, std::size_t end) {
                 const Tallies part = compare_range(workload, {buffer, begin, end});
                 const std::lock_guard lock(mutex);
                 for (std::size_t field = 0; field < totals.size(); ++field)
                   totals[field].add(part[field]);
               });
  return totals;
}

// Of the field that goes wrong first.
const Tally& worst_of(const Tallies& tallies) {
  return *std::ranges::min_element(tallies, {}, &Tally::first);
}

// "" if nothing is.
std::string first_wrong(const Workload& workload, std::size_t buffer, const Tallies& tallies) {
  const Tally& tally = worst_of(tallies);
  if (tally.wrong == 0) return "";
  const BufferSpec& spec = workload.problem().buffers()[buffer];
  const auto field = static_cast<std::size_t>(&tally - tallies.data());
  const Element element = spec.fields[field].element;
  const std::string name =
      workload.problem().element_name(buffer, tally.first) + spec.fields[field].name;
  if (workload.is_poison(buffer, tally.first, field))
    return translatable("{} was never written", name);
  return translatable(
      "{} is {}, not {}", name,
      format_element(element, spec.value_at(workload.data(buffer), tally.first, field)),
      format_element(element, tally.first_expected));
}

std::string beyond_its_room(const Workload& workload, std::size_t buffer) {
  const Problem& problem = workload.problem();
  const std::size_t count = problem.buffer_named(problem.buffers()[buffer].length);
  return translatable("{} is {:.0f}, which cannot be the length of {}",
                      problem.element_name(count, 0),
                      problem.buffers()[count].value_at(workload.data(count), 0, 0),
                      problem.buffers()[buffer].name);
}

Deviation deviation_of(const Tally& tally, Element element, std::size_t count) {
  Deviation deviation{
      .absolute = tally.worst,
      .of_allowed = tally.of_allowed,
      .differing = static_cast<double>(tally.differing) / static_cast<double>(count)};
  if (tally.largest == 0) return deviation;
  deviation.relative = tally.worst / tally.largest;
  if (!is_floating(element)) return deviation;
  const double ulp = std::ldexp(1.0, std::ilogb(tally.largest) - fraction_bits(element));
  deviation.ulps = tally.worst / ulp;
  return deviation;
}

// A judge may not need all of an output, so an unwritten element is told only beside its fault.
std::string judges_fault(const Workload& workload) {
  const Problem& problem = workload.problem();
  std::string fault = problem.judge(workload.views());
  for (const std::size_t b :
       fault.empty() ? std::vector<std::size_t>() : outputs_in_order(problem)) {
    const std::size_t length = workload.length_of(b).value_or(0);
    for (std::size_t i = 0; problem.buffers()[b].reference == Parts::none && i < length; ++i) {
      if (workload.is_all_poison(b, i))
        return translatable("{} ({} was never written)", fault, problem.element_name(b, i));
    }
  }
  return fault;
}

// Adds to the verdict on the outputs before it.
void verify_output(const Workload& workload, std::size_t buffer, Verdict& verdict) {
  const BufferSpec& spec = workload.problem().buffers()[buffer];
  const std::optional<std::size_t> length = workload.length_of(buffer);
  if (!length) verdict.fault = beyond_its_room(workload, buffer);
  if (length.value_or(0) == 0 || spec.reference == Parts::none) return;
  if (spec.any_order) {
    verdict.fault = fault_in_any_order(workload, buffer, *length);
    return;
  }
  const Tallies tallies = compare_buffer(workload, buffer, *length);
  verdict.fault = first_wrong(workload, buffer, tallies);
  if (!verdict.fault.empty() && spec.role != Role::returned) {
    verdict.fault +=
        "; " +
        translatable(
            "wrong are {} of {}", format_count(static_cast<std::int64_t>(worst_of(tallies).wrong)),
            translatable_count("{} element", "{} elements", static_cast<std::int64_t>(*length)));
  }
  for (std::size_t field = 0; field < tallies.size(); ++field) {
    const Deviation deviation = deviation_of(tallies[field], spec.fields[field].element, *length);
    if (deviation.relative >= verdict.deviation.relative) verdict.deviation = deviation;
  }
}

}  // namespace

std::vector<std::size_t> outputs_in_order(const Problem& problem) {
  std::vector<std::size_t> outputs;
  for (std::size_t b = 0; b < problem.buffers().size(); ++b) {
    if (is_output(problem.buffers()[b].role)) outputs.push_back(b);
  }
  // What is returned follows from the buffers as a rule, and they tell more.
  std::ranges::stable_sort(outputs, {}, [&](std::size_t b) {
    const BufferSpec& spec = problem.buffers()[b];
    return std::pair{!spec.length.empty(), spec.role == Role::returned};
  });
  return outputs;
}

std::string format_element(Element element, double value) {
  if (std::isnan(value)) return "NaN";
  if (!is_floating(element)) return fmt::format("{:.0f}", value);
  if (is_narrow_float(element)) return fmt::format("{:.5g}", value);
  return element == Element::f32 ? fmt::format("{}", static_cast<float>(value))
                                 : fmt::format("{}", value);
}

Verdict verify_whole(const Workload& workload) {
  const Problem& problem = workload.problem();
  const auto& buffers = problem.buffers();
  for (std::size_t b = 0; b < buffers.size(); ++b) {
    if (const auto stray = workload.stray_writes(b)) {
      return {.fault = stray->first < 0
                           ? translatable("it wrote before the start of {}", buffers[b].name)
                           : translatable("it wrote past the end of {}", buffers[b].name)};
    }
    if (buffers[b].role != Role::in) continue;
    if (const auto changed = workload.first_changed(b))
      return {.fault = translatable("it changed the input {}", problem.element_name(b, *changed))};
  }
  Verdict verdict;
  for (const std::size_t b : outputs_in_order(problem)) {
    verify_output(workload, b, verdict);
    if (!verdict.fault.empty()) return {.fault = verdict.fault};
  }
  verdict.fault = judges_fault(workload);
  return verdict;
}

std::string verify_ranges(const Workload& workload, const std::vector<Range>& ranges) {
  for (const std::size_t b : outputs_in_order(workload.problem())) {
    const BufferSpec& spec = workload.problem().buffers()[b];
    const std::optional<std::size_t> length = workload.length_of(b);
    Verdict verdict;
    const bool has_parts = length && spec.reference == Parts::any && !spec.any_order &&
                           workload.problem().elements(b) > 1;
    if (!has_parts) verify_output(workload, b, verdict);
    for (const Range& range : ranges) {
      if (!has_parts || range.buffer != b || range.begin >= *length || !verdict.fault.empty())
        continue;
      verdict.fault = first_wrong(
          workload, b, compare_range(workload, {b, range.begin, std::min(range.end, *length)}));
    }
    if (!verdict.fault.empty()) return verdict.fault;
  }
  return judges_fault(workload);
}

}  // namespace gpulab
