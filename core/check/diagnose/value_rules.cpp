// Outputs whose values are wrong. Each rule guesses a mistake, and works out whether that would
// give these very values.
#include <cstring>

#include "check/diagnose/descriptions.hpp"
#include "runner/verify.hpp"

namespace gpulab {
namespace {

using Guess = std::optional<Diagnosis>;

Diagnosis wrong_because(const Scene& scene, Kind kind, const Text& seen, Texts advice,
                        Weight weight = Weight::cause) {
  return {.kind = kind,
          .weight = weight,
          .seen = {seen, summary_of(scene.output())},
          .advice = std::move(advice),
          .is_about_output = true};
}

// Only floating-point inputs are tried in other places: the reference may use integers as indices.
bool can_be_changed(const BufferSpec& spec) {
  return is_input(spec.role) && spec.has_only_floats();
}

Guess inputs_mixed_up(const Scene& scene) {
  const Problem& problem = scene.problem();
  const auto& buffers = problem.buffers();
  const std::string& output = scene.output().name;
  for (std::size_t a = 0; a < buffers.size(); ++a) {
    for (std::size_t b = 0; b < buffers.size(); ++b) {
      const bool are_alike = buffers[a].element_bytes == buffers[b].element_bytes &&
                             buffers[a].fields[0].element == buffers[b].fields[0].element &&
                             std::ranges::equal(problem.shape(a), problem.shape(b));
      if (a == b || !are_alike || !can_be_changed(buffers[a]) || !can_be_changed(buffers[b]))
        continue;
      BufferViews views = scene.views;
      views.before[a] = views.before[b];
      if (fits_other_inputs(scene, views))
        return wrong_because(scene, Kind::input_used_twice,
                             phrase::one_input_twice(output, buffers[b].name, buffers[a].name),
                             {phrase::name_typed_twice()});
      views.before[b] = scene.views.before[a];
      if (a < b && fits_other_inputs(scene, views))
        return wrong_because(scene, Kind::inputs_swapped,
                             phrase::inputs_swapped(output, buffers[a].name, buffers[b].name), {});
    }
  }
  return std::nullopt;
}

Guess input_transposed(const Scene& scene) {
  const Problem& problem = scene.problem();
  for (std::size_t b = 0; b < problem.buffers().size(); ++b) {
    const BufferSpec& spec = problem.buffers()[b];
    if (!can_be_changed(spec) || problem.shape(b).size() != 2) continue;
    const std::size_t rows = problem.shape(b)[0], columns = problem.shape(b)[1],
                      size = spec.element_bytes;
    BufferViews views = scene.views;
    const auto* stored = static_cast<const std::byte*>(views.before[b]);
    std::vector<std::byte> turned(problem.bytes(b));
    for (std::size_t i = 0; i < rows * columns; ++i)
      std::memcpy(&turned[i * size], stored + (i % columns * rows + i / columns) * size, size);
    views.before[b] = turned.data();
    if (fits_other_inputs(scene, views))
      return wrong_because(scene, Kind::input_transposed,
                           phrase::input_by_columns(scene.output().name, spec.name),
                           {phrase::row_and_column_exchanged()});
  }
  return std::nullopt;
}

Guess transposed(const Scene& scene) {
  const Comparison& output = scene.output();
  const auto fits = [&](std::size_t i) {
    return output.would_do(output.got[i], i % output.rows * output.columns + i / output.rows);
  };
  if (output.shape.size() != 2 || !explains(output, fits)) return std::nullopt;
  return wrong_because(scene, Kind::transposed, phrase::output_transposed(output.name),
                       {phrase::exchanged_in_store()});
}

Guess copy_of_input(const Scene& scene) {
  const Comparison& output = scene.output();
  for (std::size_t b = 0; b < scene.problem().buffers().size(); ++b) {
    const BufferSpec& spec = scene.problem().buffers()[b];
    if (spec.role != Role::in || scene.problem().elements(b) != output.size() ||
        spec.fields.size() != output.spec.fields.size())
      continue;
    const auto fits = [&](std::size_t i) {
      return output.got[i] == spec.value_at(scene.views.before[b], i, output.field);
    };
    if (explains(output, fits))
      return wrong_because(
          scene, Kind::copy_of_input,
          phrase::holds_an_input(output.name, spec.name + spec.fields[output.field].name),
          spec.is_struct() ? Texts() : Texts{phrase::follow_the_other_operand()});
  }
  return std::nullopt;
}

// Distances are tried from the nearest. Slices may each be off by another amount, so only the first
// few wrong values are asked.
Guess shifted_from(const Scene& scene, std::size_t first) {
  constexpr int most_candidates = 16;
  const Comparison& output = scene.output();
  int candidates = 0;
  for (std::size_t step = 2;
       first < output.size() && step < 2 * output.size() && candidates < most_candidates; ++step) {
    const auto by = static_cast<std::int64_t>(step / 2) * (step % 2 == 0 ? 1 : -1);
    const auto moved = [&](std::size_t i) { return i + static_cast<std::size_t>(by); };
    const auto fits = [&](std::size_t i) {
      return moved(i) < output.size() && output.would_do(output.got[i], moved(i));
    };
    if (!fits(first)) continue;
    ++candidates;
    if (!explains(output, fits, output.is_grid() ? SIZE_MAX : 16)) continue;
    const Text seen = phrase::values_misplaced(output.name_at(first), output.name_at(moved(first)));
    if (first > 1)
      return wrong_because(scene, Kind::wrong_slice, seen, {phrase::slice_misplaced()});
    return wrong_because(scene, Kind::shifted, seen, {phrase::index_off_by(std::abs(by))});
  }
  return std::nullopt;
}

std::size_t first_wrong(const Comparison& output) {
  return static_cast<std::size_t>(std::ranges::find(output.marks, Mark::wrong) -
                                  output.marks.begin());
}

// The first element may have wrapped round from the other end.
Guess shifted(const Scene& scene) {
  const std::size_t first = first_wrong(scene.output());
  const Guess guess = shifted_from(scene, first);
  return guess || first > 0 ? guess : shifted_from(scene, 1);
}

bool is_near(const Comparison& output, double value, double wanted) {
  return std::abs(value - wanted) <= (is_floating(output.element) ? 1e-3 : 1e-9) * std::abs(wanted);
}

double element_of_bytes(Element element, int byte) {
  std::array<std::byte, 8> bytes;
  bytes.fill(static_cast<std::byte>(byte));
  return number_at(element, bytes.data());
}

// Each value is off by as much as the element that the bytes make is from the one that was meant.
Guess filled_by_bytes(const Scene& scene) {
  const Comparison& output = scene.output();
  for (const auto& fill : scene.events<evidence::Fill>()) {
    const double made = element_of_bytes(output.element, fill.value), excess = made - fill.value;
    const auto fits = [&](std::size_t i) {
      return is_near(output, output.got[i] - output.expected[i], excess);
    };
    if (excess == 0 || !explains(output, fits)) continue;
    const Place place = scene.line_of(fill.frames);
    Diagnosis diagnosis = wrong_because(
        scene, Kind::filled_by_bytes,
        phrase::filled_bytes(place, fill.value & 0xff, format_element(output.element, made)),
        {phrase::memset_sets_bytes()});
    diagnosis.place = place;
    return diagnosis;
  }
  return std::nullopt;
}

// On the emulator such a variable has the byte 0xfe all over: as a float, -1.7e38.
Guess unset_variable(const Scene& scene) {
  const Comparison& output = scene.output();
  const double unset = element_of_bytes(output.element, 0xfe);
  const auto fits = [&](std::size_t i) {
    return is_near(output, output.got[i] - output.expected[i], unset) ||
           is_near(output, output.got[i], unset);
  };
  if (size_of(output.element) < 4 || !fits(first_wrong(output))) return std::nullopt;
  return wrong_because(scene, Kind::unset_variable, phrase::unset_values(output.name),
                       {phrase::variable_unset()});
}

Guess pitch_ignored(const Scene& scene) {
  const auto* copy = evidence::first_of_type<evidence::UnpitchedCopy>(scene.evidence.events);
  if (!copy) return std::nullopt;
  const Place place = scene.line_of(copy->frames);
  Diagnosis diagnosis =
      wrong_because(scene, Kind::pitch_ignored,
                    phrase::copy_ignores_pitch(place, phrase::bytes(copy->buffer.row_bytes),
                                               phrase::bytes(copy->buffer.pitch)),
                    {phrase::copy_with_pitch()}, Weight::root_cause);
  diagnosis.place = place;
  return diagnosis;
}

Guess off_by_a_constant(const Scene& scene) {
  // Integers that were added to memory which nothing wrote are all off by its poison.
  if (!scene.events<evidence::UnwrittenRead>().empty()) return std::nullopt;
  const Comparison& output = scene.output();
  const std::size_t first = first_wrong(output);
  const double excess = output.got[first] - output.expected[first];
  if (!explains(output, [&](std::size_t i) {
        return is_near(output, output.got[i] - output.expected[i], excess);
      }))
    return std::nullopt;
  const Phrase& too = excess > 0 ? phrase::all_too_large : phrase::all_too_small;
  return wrong_because(scene, Kind::off_by_constant, too(fmt::format("{:.6g}", std::abs(excess))),
                       {phrase::look_for_constant()});
}

Guess scaled(const Scene& scene) {
  const Comparison& output = scene.output();
  const std::size_t first = first_wrong(output);
  const double factor = output.got[first] / output.expected[first];
  const bool is_telling = std::abs(factor) > 1e-30 && std::abs(factor - 1) > 0.02;
  if (!is_telling || !explains(output, [&](std::size_t i) {
        return is_near(output, output.got[i] / output.expected[i], factor);
      }))
    return std::nullopt;
  return wrong_because(scene, Kind::scaled, phrase::all_scaled(fmt::format("{:.4g}", factor)),
                       {phrase::look_for_factor()});
}

Guess lost_precision(const Scene& scene) {
  constexpr double coarsest_type = 1.0 / 128, float_error = 1e-6;  // bfloat16 has 8 bits
  const Comparison& output = scene.output();
  if (!is_floating(output.element) || is_narrow_float(output.element) || output.size() < 16 ||
      output.bad.size() < 4)
    return std::nullopt;
  double largest = 0, worst = 0;
  for (const double value : output.expected) largest = std::max(largest, std::abs(value));
  for (const std::size_t i : output.bad) {
    const double error = std::abs(output.got[i] - output.expected[i]);
    if (!(error <= coarsest_type * largest)) return std::nullopt;
    worst = std::max(worst, error);
  }
  const bool is_double = output.element == Element::f64;
  const auto digits = static_cast<int>(std::log10(largest / worst));
  const bool is_as_in_float = is_double && worst <= float_error * largest;
  return wrong_because(
      scene, Kind::lost_precision, phrase::few_digits(digits, is_double ? "double" : "float"),
      {is_as_in_float ? phrase::passes_through_float() : phrase::short_arithmetic()},
      is_as_in_float ? Weight::cause : Weight::pattern);
}

// It takes several values, since zeros have many other causes.
Guess truncated(const Scene& scene) {
  const Comparison& output = scene.output();
  const auto is_whole = [](double value) { return value == std::trunc(value); };
  const auto lost_a_fraction = [&](std::size_t i) { return !is_whole(output.expected[i]); };
  if (!std::ranges::all_of(output.got, is_whole) || !explains(output, lost_a_fraction))
    return std::nullopt;
  const auto [least, most] = std::ranges::minmax(output.got);
  if (most - least < 2 || most - least > 1e6) return std::nullopt;  // every large float is whole
  return wrong_because(scene, Kind::lost_precision, phrase::whole_numbers(output.name),
                       {phrase::passes_through_integer()});
}

Guess not_finite(const Scene& scene) {
  const Comparison& output = scene.output();
  const auto is_not_finite = [&](std::size_t i) {
    return output.marks[i] == Mark::wrong && !std::isfinite(output.got[i]);
  };
  if (std::ranges::none_of(output.bad, is_not_finite)) return std::nullopt;
  return wrong_because(scene, Kind::nan, phrase::not_finite(output.name),
                       {phrase::where_nan_comes_from()}, Weight::pattern);
}

Guess all_zero(const Scene& scene) {
  const Comparison& output = scene.output();
  if (output.size() == 1 ||
      std::ranges::any_of(output.got, [](double value) { return value != 0; }))
    return std::nullopt;
  return wrong_because(scene, Kind::all_zero, phrase::all_zeros(output.name),
                       is_floating(output.element) ? Texts{phrase::look_for_zeros()} : Texts(),
                       Weight::pattern);
}

}  // namespace

Diagnoses diagnose_values(const Scene& scene) {
  if (const Guess guess = pitch_ignored(scene)) return {*guess};
  if (first_wrong(scene.output()) == scene.output().size()) return {};
  // The narrower guess comes before the wider one that would fit the same values.
  for (const auto rule : {unset_variable, all_zero, transposed, copy_of_input, inputs_mixed_up,
                          input_transposed, filled_by_bytes, shifted, off_by_a_constant, scaled,
                          truncated, lost_precision, not_finite}) {
    if (const Guess guess = rule(scene)) return {*guess};
  }
  return {};
}

}  // namespace gpulab
