#include "check/comparison.hpp"

#include "base/parallel.hpp"
#include "base/units.hpp"
#include "runner/verify.hpp"

namespace gpulab {

Reference reference_for(const Problem& problem, const BufferViews& views, std::size_t output) {
  const BufferSpec& spec = problem.lab().buffers[output];
  const std::size_t count = problem.elements(output);
  Reference reference{std::vector<double>(count), std::vector<double>(count)};
  parallel_for(count, spec.reference == Parts::whole ? count : 1 << 16,
               [&](std::size_t begin, std::size_t end) {
                 std::vector<std::int64_t> whole(is_floating(spec.element) ? 0 : end - begin);
                 problem.reference(
                     views, output, begin, end,
                     whole.empty() ? static_cast<void*>(&reference.values[begin]) : whole.data(),
                     &reference.allowed[begin]);
                 std::ranges::transform(whole, &reference.values[begin], [](std::int64_t value) {
                   return static_cast<double>(value);
                 });
               });
  return reference;
}

Comparison::Comparison(const Workload& workload, std::size_t output)
    : problem(workload.problem()),
      buffer(output),
      spec(problem.lab().buffers[output]),
      rank(problem.shape(output).size()),
      rows(rank == 0 ? 1 : problem.elements(output) / problem.shape(output).back()),
      columns(problem.elements(output) / rows) {
  Reference reference = reference_for(problem, workload.views(), output);
  expected = std::move(reference.values);
  allowed = std::move(reference.allowed);
  for (std::size_t i = 0; i < expected.size(); ++i) {
    const double value = got.emplace_back(element_at(spec.element, workload.data(output), i));
    const bool as_before =
        spec.role == Role::in_out
            ? value == element_at(spec.element, workload.views().before[output], i)
        : spec.role == Role::zeroed_out ? value == 0
                                        : false;
    const bool right = value == expected[i] || would_do(value, i);
    marks.push_back(right ? (as_before ? Mark::either : Mark::right)
                    : as_before || workload.is_poison(output, i) ? Mark::unwritten
                                                                 : Mark::wrong);
    if (!right) bad.push_back(i);
  }
}

std::string Comparison::summary() const {
  const std::size_t i = bad.at(0);
  const std::string first =
      marks[i] == Mark::unwritten
          ? name_at(i) + " was never written"
          : fmt::format("{} is {}, not {}", name_at(i), format_element(spec.element, got[i]),
                        format_element(spec.element, expected[i]));
  if (size() == 1) return first + '.';
  return fmt::format("{}; {} of {} elements {} wrong.", first, format_count(std::ssize(bad)),
                     format_count(std::ssize(got)), bad.size() == 1 ? "is" : "are");
}

}  // namespace gpulab
