#include "check/collect/comparison.hpp"

#include "base/parallel.hpp"
#include "runner/reference.hpp"

namespace gpulab {
namespace {

// For each field. The lab works out whole elements, so all come at the cost of one.
std::vector<Reference> references_for(const Problem& problem, const BufferViews& views,
                                      const Range& range) {
  const BufferSpec& spec = problem.buffers()[range.buffer];
  const std::size_t count = range.end - range.begin;
  std::vector<Reference> references(spec.fields.size(), {.values = std::vector<double>(count),
                                                         .allowed = std::vector<double>(count)});
  const auto work_out = [&](std::size_t begin, std::size_t end) {
    const RightValues right(problem, views, {range.buffer, range.begin + begin, range.begin + end});
    for (std::size_t field = 0; field < references.size(); ++field) {
      for (std::size_t i = begin; i < end; ++i) {
        references[field].values[i] = right.value(range.begin + i, field);
        references[field].allowed[i] = right.allowed(range.begin + i, field);
      }
    }
  };
  if (count > 0) parallel_for(count, spec.reference == Parts::whole ? count : 1 << 16, work_out);
  return references;
}

Mark mark_of(const Workload& workload, std::size_t output, std::size_t i, std::size_t field,
             const Reference& reference) {
  const BufferSpec& spec = workload.problem().buffers()[output];
  const double value = spec.value_at(workload.data(output), i, field);
  const bool is_kept = spec.role == Role::in_out &&
                       value == spec.value_at(workload.views().before[output], i, field);
  const bool is_as_before = is_kept || (spec.role == Role::zeroed_out && value == 0);
  if (value == reference.values[i] || std::abs(value - reference.values[i]) <= reference.allowed[i])
    return is_as_before ? Mark::either : Mark::right;
  return is_as_before || workload.is_poison(output, i, field) ? Mark::unwritten : Mark::wrong;
}

std::size_t first_wrong_field(const Workload& workload, std::size_t output,
                              const std::vector<Reference>& references) {
  for (std::size_t i = 0; references.size() > 1 && i < references[0].values.size(); ++i) {
    for (std::size_t field = 0; field < references.size(); ++field) {
      if (is_bad_mark(mark_of(workload, output, i, field, references[field]))) return field;
    }
  }
  return 0;
}

PicturePair pictures_of(const Workload& workload, std::size_t output, const ColourLayout& layout,
                        const std::vector<Reference>& references) {
  const BufferSpec& spec = workload.problem().buffers()[output];
  const std::size_t fields = spec.fields.size();
  const NumberAt expected = [&](std::size_t n) {
    return references[n % fields].values[n / fields];
  };
  const NumberAt got = [&](std::size_t n) {
    return spec.value_at(workload.data(output), n / fields, n % fields);
  };
  const ColourScale scale(layout, spec.has_only_floats(), expected);
  PicturePair pair{.yours = scale.picture_of(got),
                   .right = scale.picture_of(expected),
                   .marks = std::vector(layout.height * layout.width, Mark::right)};
  for (std::size_t n = 0; n < layout.numbers(); ++n) {
    const Mark mark = mark_of(workload, output, n / fields, n % fields, references[n % fields]);
    Mark& of_pixel = pair.marks[n / layout.channels];
    if (is_bad_mark(mark) && of_pixel != Mark::wrong) of_pixel = mark;
  }
  return pair;
}

}  // namespace

Reference reference_for(const Problem& problem, const BufferViews& views, const Range& range,
                        std::size_t field) {
  return std::move(references_for(problem, views, range)[field]);
}

Comparison::Comparison(const Workload& workload, std::size_t output)
    : buffer(output), spec(workload.problem().buffers()[output]) {
  const Problem& problem = workload.problem();
  const std::size_t count = workload.length_of(output).value_or(0);
  name = spec.role == Role::returned ? problem.element_name(output, 0) : spec.name;
  if (count == 0) return;
  shape.assign(problem.shape(output).begin(), problem.shape(output).end());
  if (!shape.empty()) shape[0] = count / (problem.elements(output) / shape[0]);
  columns = shape.empty() ? 1 : shape.back();
  rows = count / columns;
  auto references = references_for(problem, workload.views(), {.buffer = output, .end = count});
  field = first_wrong_field(workload, output, references);
  element = spec.fields[field].element;
  name += spec.fields[field].name;
  got.reserve(count);
  for (std::size_t i = 0; i < count; ++i) {
    got.push_back(spec.value_at(workload.data(output), i, field));
    marks.push_back(mark_of(workload, output, i, field, references[field]));
    // One byte of a struct that nothing wrote may be right by chance.
    if (spec.is_struct() && workload.is_all_poison(output, i)) marks.back() = Mark::unwritten;
    if (is_bad(i)) bad.push_back(i);
  }
  if (auto layout = colour_layout(problem, output); layout && !bad.empty()) {
    layout->height = shape[0];
    pictures = pictures_of(workload, output, *layout, references);
  }
  expected = std::move(references[field].values);
  allowed = std::move(references[field].allowed);
}

std::string Comparison::name_at(std::size_t i) const {
  std::string indices;
  for (std::size_t axis = shape.size(); axis-- > 0; i /= shape[axis])
    indices.insert(0, fmt::format("[{}]", i % shape[axis]));
  return shape.empty() ? name : spec.name + indices + spec.fields[field].name;
}

}  // namespace gpulab
