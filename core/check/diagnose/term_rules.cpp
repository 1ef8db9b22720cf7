// Sums that lack some of their terms.
//
// The rules know no lab, so the terms are found by experiment. With an input cleared from some
// index on along one axis, the reference gives the sum of the terms before that index. Two such
// partial sums whose difference is the wrong value make a guess, which is then tried on the whole
// output.
#include <cstring>

#include "base/error.hpp"
#include "check/diagnose/descriptions.hpp"

namespace gpulab {
namespace {

constexpr std::size_t most_terms = 300, most_guesses = 4;

// One axis of an input, along which a copy of the input can be cleared.
class InputAxis {
 public:
  InputAxis(const Scene& scene, std::size_t buffer, std::size_t axis)
      : scene_(scene), buffer_(buffer), copy_(scene.problem().bytes(buffer)) {
    const auto shape = scene.problem().shape(buffer);
    length_ = shape[axis];
    slice_bytes_ = scene.problem().buffers()[buffer].element_bytes;
    for (const std::uint64_t extent : shape.subspan(axis + 1)) slice_bytes_ *= extent;
  }

  std::size_t length() const { return length_; }

  // The inputs, with this one zero outside [first, end).
  BufferViews keeping(std::size_t first, std::size_t end) {
    BufferViews views = scene_.views;
    const auto* whole = static_cast<const std::byte*>(views.before[buffer_]);
    std::ranges::fill(copy_, std::byte{0});
    for (std::size_t at = first * slice_bytes_; at < copy_.size(); at += length_ * slice_bytes_)
      std::memcpy(&copy_[at], whole + at, (end - first) * slice_bytes_);
    views.before[buffer_] = copy_.data();
    return views;
  }

 private:
  const Scene& scene_;
  std::size_t buffer_, length_, slice_bytes_;
  std::vector<std::byte> copy_;
};

// Of one element, for every number of terms from none to all. Empty unless it is a sum of them all.
std::vector<double> partial_sums(const Scene& scene, InputAxis& axis, std::size_t element) {
  const Comparison& output = scene.output();
  const Range range{.buffer = output.buffer, .begin = element, .end = element + 1};
  std::vector<double> sums;
  for (std::size_t terms = 0; terms <= axis.length(); ++terms) {
    sums.push_back(
        reference_for(scene.problem(), axis.keeping(0, terms), range, output.field).values[0]);
    const bool adds_a_term = terms == 0 ? sums[0] == 0 : sums[terms] != sums[terms - 1];
    if (!adds_a_term) return {};
  }
  return sums;
}

Diagnosis terms_missing(const Scene& scene, const std::string& input, std::size_t first,
                        std::size_t end, std::size_t count) {
  const std::string& output = scene.output().name;
  Diagnosis diagnosis{
      .kind = Kind::terms_missing, .weight = Weight::cause, .is_about_output = true};
  const Text run = first + 1 == end ? phrase::one_term(output, first, count, input)
                                    : phrase::some_terms(output, first, end - 1, count, input);
  diagnosis.seen = {first == 0 ? phrase::no_terms_from(output, end, count, input) : run,
                    summary_of(scene.output())};
  // Tiles are a power of two long, and at least this.
  constexpr std::size_t least_tile = 4;
  const auto is_last_tile = [&](std::size_t start) {
    return start % least_tile == 0 && count - start <= (start & -start);
  };
  if (first == 0) {
    diagnosis.advice = {is_last_tile(end) && count - end < (end & -end)
                            ? phrase::last_tile_dropped()
                            : phrase::sum_ends_early()};
  } else if (end == count && scene.team.threads > 1) {
    diagnosis.advice = {phrase::only_last_share_counts()};
  } else if (end == count) {
    diagnosis.advice = {is_last_tile(first) || first + 1 == count ? phrase::sum_restarts()
                                                                  : phrase::sum_starts_late()};
  }
  // With so few terms, the last is also all but the first, and a tile's edge may be chance.
  if (count <= least_tile) {
    diagnosis.weight = Weight::pattern;
    diagnosis.advice.clear();
  }
  return diagnosis;
}

std::optional<Diagnosis> guess_along(const Scene& scene, InputAxis& axis, const std::string& input,
                                     std::size_t element) {
  const Comparison& output = scene.output();
  const std::vector<double> sums = partial_sums(scene, axis, element);
  std::size_t guesses = 0;
  for (std::size_t first = 0; first < sums.size(); ++first) {
    for (std::size_t end = first + 1; end < sums.size() && guesses < most_guesses; ++end) {
      if (!(std::abs(sums[end] - sums[first] - output.got[element]) <= output.allowed[element]))
        continue;
      ++guesses;
      // A lone float has no others to bear it out, but has too many digits for chance.
      const bool is_lone =
          output.size() == 1 && is_floating(output.element) && (first == 0 || end == axis.length());
      if (is_lone || fits_other_inputs(scene, axis.keeping(first, end)))
        return terms_missing(scene, input, first, end, axis.length());
    }
  }
  return std::nullopt;
}

}  // namespace

Diagnoses diagnose_terms(const Scene& scene) {
  const Problem& problem = scene.problem();
  const auto& marks = scene.output().marks;
  const auto element =
      static_cast<std::size_t>(std::ranges::find(marks, Mark::wrong) - marks.begin());
  if (element == marks.size() || size_of(problem) > large_case) return {};
  for (std::size_t b = 0; b < problem.buffers().size(); ++b) {
    const BufferSpec& spec = problem.buffers()[b];
    for (std::size_t a = 0;
         spec.role == Role::in && spec.has_only_floats() && a < problem.shape(b).size(); ++a) {
      InputAxis axis(scene, b, a);
      if (axis.length() < 2 || axis.length() > most_terms) continue;
      try {
        if (const auto diagnosis = guess_along(scene, axis, spec.name, element))
          return {*diagnosis};
      } catch (const Error&) {
        continue;  // the lab refuses such inputs
      }
    }
  }
  return {};
}

}  // namespace gpulab
