#include "check/collect/comparison.hpp"

#include "base/parallel.hpp"

namespace gpulab {

Reference reference_for(const Problem& problem, const BufferViews& views, const Range& range) {
  const BufferSpec& spec = problem.lab().buffers[range.buffer];
  const std::size_t count = range.end - range.begin;
  Reference reference{.values = std::vector<double>(count), .allowed = std::vector<double>(count)};
  parallel_for(count, spec.reference == Parts::whole ? count : 1 << 16,
               [&](std::size_t begin, std::size_t end) {
                 std::vector<std::int64_t> integers(is_floating(spec.element) ? 0 : end - begin);
                 void* values = integers.empty() ? static_cast<void*>(&reference.values[begin])
                                                 : integers.data();
                 problem.reference(views, range.buffer, range.begin + begin, range.begin + end,
                                   values, &reference.allowed[begin]);
                 std::ranges::transform(integers, &reference.values[begin], [](std::int64_t value) {
                   return static_cast<double>(value);
                 });
               });
  return reference;
}

Comparison::Comparison(const Workload& workload, std::size_t output)
    : buffer(output), spec(workload.problem().lab().buffers[output]) {
  const Problem& problem = workload.problem();
  const std::size_t count = problem.elements(output);
  shape.assign(problem.shape(output).begin(), problem.shape(output).end());
  columns = shape.empty() ? 1 : shape.back();
  rows = count / columns;
  Reference reference = reference_for(problem, workload.views(), {.buffer = output, .end = count});
  expected = std::move(reference.values);
  allowed = std::move(reference.allowed);
  got.reserve(count);
  for (std::size_t i = 0; i < count; ++i) {
    const double value = got.emplace_back(element_at(spec.element, workload.data(output), i));
    const bool is_kept = spec.role == Role::in_out &&
                         value == element_at(spec.element, workload.views().before[output], i);
    const bool is_as_before = is_kept || (spec.role == Role::zeroed_out && value == 0);
    if (value == expected[i] || would_do(value, i)) {
      marks.push_back(is_as_before ? Mark::either : Mark::right);
      continue;
    }
    marks.push_back(is_as_before || workload.is_poison(output, i) ? Mark::unwritten : Mark::wrong);
    bad.push_back(i);
  }
}

std::string Comparison::name_at(std::size_t i) const {
  std::string indices;
  for (std::size_t axis = shape.size(); axis-- > 0; i /= shape[axis])
    indices.insert(0, fmt::format("[{}]", i % shape[axis]));
  return spec.name + indices;
}

}  // namespace gpulab
