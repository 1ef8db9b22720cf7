#include "plugin/problem.hpp"

#include <cmath>
#include <limits>
#include <random>
#include <ranges>

#include "base/error.hpp"
#include "base/files_root.hpp"
#include "base/units.hpp"

namespace gpulab {
namespace {

constexpr double max_buffer_bytes = 1e17;  // far past any memory, and sums of it still fit 64 bits

bool fits_type(std::int64_t value, Element element) {
  return with_element_type(element, [&]<class T>(T) {
    if constexpr (std::is_integral_v<T>) return std::in_range<T>(value);
    return true;
  });
}

// The user's, or else the lab's. A job from elsewhere gets only the lab's data, not its solutions.
fs::path find_data_file(const Lab& lab, const fs::path& base, const fs::path& typed) {
  fs::path own = path_from(base, typed);
  const bool names_data = typed.lexically_normal().string().starts_with("data/");
  if (fs::exists(own) || (is_in_files_root(base) && !names_data)) return own;
  return lab.folder() / typed;
}

}  // namespace

Problem::Problem(LabPointer lab, const Json& params, const fs::path& base)
    : lab_(std::move(lab)), shapes_(lab_->buffers.size()) {
  set_values(params, base);
  raw_ = {.size = sizeof raw_, .values = values_.data(), .shapes = shapes_.data()};
  if (const char* refusal = lab_->functions.prepare(lab_->functions.self, &raw_))
    throw Error("{}", refusal);
  exact_values_ = values_;
  for (const auto& argument : lab_->signature.arguments) {
    if (!argument.pointer && argument.element &&
        !fits_type(value(argument.name).integer, *argument.element)) {
      throw Error("{} = {} does not fit its type in {}", argument.name,
                  format_count(value(argument.name).integer), lab_->signature.text);
    }
  }
  count_elements();
}

void Problem::set_values(const Json& params, const fs::path& base) {
  values_.reserve(lab_->params.size());
  for (const auto& spec : lab_->params) {
    const Json given = params.value(spec.name, spec.fallback);
    if (!params.contains(spec.name) && !spec.follows.empty()) {
      values_.push_back(value(spec.follows));
    } else if (spec.type == ParamType::integer) {
      values_.push_back({.integer = given.get<std::int64_t>(), .real = given.get<double>()});
    } else if (spec.type == ParamType::real) {
      const auto real = given.get<double>();
      const double bounded = std::clamp(real, -max_integer_param, max_integer_param);
      values_.push_back({.integer = static_cast<std::int64_t>(bounded), .real = real});
    } else if (spec.type == ParamType::choice) {
      const auto index =
          std::ranges::find(spec.choices, given.get<std::string>()) - spec.choices.begin();
      const std::string& text = texts_.emplace_back(given);
      values_.push_back(
          {.integer = index, .real = static_cast<double>(index), .text = text.c_str()});
    } else {
      const fs::path typed = given.get<std::string>();
      const fs::path file = find_data_file(*lab_, base, typed);
      if (!fs::is_regular_file(file))
        throw Error("{} needs a data file, and there is no \"{}\"", spec.name,
                    path_from(base, typed).string());
      const std::string& text = texts_.emplace_back(fs::absolute(file));
      values_.push_back({.text = text.c_str()});
    }
  }
}

void Problem::count_elements() {
  double moved = 0;
  for (std::size_t b = 0; b < shapes_.size(); ++b) {
    const BufferSpec& spec = lab_->buffers[b];
    double count = 1;
    for (const auto extent : shape(b)) count *= static_cast<double>(extent);
    if (count < 1 || count * static_cast<double>(size_of(spec.element)) > max_buffer_bytes) {
      throw Error("the buffer {} would have {} elements", spec.name, format_number(count));
    }
    elements_.push_back(static_cast<std::size_t>(count));
    if (is_input(spec.role)) moved += static_cast<double>(bytes(b));
    if (is_output(spec.role)) moved += static_cast<double>(bytes(b));
  }
  if (raw_.bytes == 0) raw_.bytes = moved;
}

const gpulab_value& Problem::value(const std::string& param) const {
  const auto* spec = find_named(lab_->params, param);
  if (!spec) throw Error("{} has no parameter \"{}\"", lab_->name, param);
  return values_.at(static_cast<std::size_t>(spec - lab_->params.data()));
}

std::vector<fs::path> Problem::data_files() const {
  std::vector<fs::path> files;
  for (const auto& spec : lab_->params) {
    if (spec.type == ParamType::file) files.emplace_back(value(spec.name).text);
  }
  return files;
}

double Problem::total_bytes() const {
  double total = 0;
  for (std::size_t b = 0; b < shapes_.size(); ++b) total += static_cast<double>(bytes(b));
  return total;
}

std::string Problem::element_name(std::size_t buffer, std::size_t index) const {
  std::string subscripts;
  for (const auto extent : std::views::reverse(shape(buffer))) {
    subscripts.insert(0, fmt::format("[{}]", index % extent));
    index /= extent;
  }
  return lab_->buffers[buffer].name + subscripts;
}

void Problem::jitter(std::uint64_t seed) {
  std::minstd_rand random(static_cast<std::uint32_t>(seed ^ (seed >> 32)));
  for (std::size_t p = 0; p < values_.size(); ++p) {
    const ParamSpec& spec = lab_->params[p];
    if (spec.jitter <= 0) continue;
    const double shift =
        seed == 0 ? 0 : std::uniform_real_distribution(-spec.jitter, spec.jitter)(random);
    values_[p].real = std::clamp(exact_values_[p].real + shift, spec.low, spec.high);
  }
}

gpulab_case Problem::with_buffers(const BufferViews& views) const {
  gpulab_case raw = raw_;
  raw.before = views.before.data();
  raw.after = views.after.data();
  return raw;
}

void Problem::fill(const BufferViews& views, std::size_t buffer, std::uint64_t seed,
                   std::size_t begin, std::size_t end, void* to) const {
  const gpulab_case raw = with_buffers(views);
  // Large odd factors, so that neighbouring seeds and buffers get unrelated inputs.
  const std::uint64_t own_seed = seed * 0x9e3779b97f4a7c15 + buffer * 0x2545f4914f6cdd1d;
  if (const char* message =
          lab_->functions.fill(lab_->functions.self, &raw, static_cast<std::uint32_t>(buffer),
                               own_seed, begin, end, to)) {
    throw Error("the lab {} could not fill {}: {}", lab_->name, lab_->buffers[buffer].name,
                message);
  }
}

void Problem::reference(const BufferViews& views, std::size_t buffer, std::size_t begin,
                        std::size_t end, void* expected, double* allowed) const {
  const gpulab_case raw = with_buffers(views);
  if (const char* message =
          lab_->functions.reference(lab_->functions.self, &raw, static_cast<std::uint32_t>(buffer),
                                    begin, end, expected, allowed)) {
    throw Error("the lab {} could not work out {}: {}", lab_->name, lab_->buffers[buffer].name,
                message);
  }
}

std::string Problem::judge(const BufferViews& views) const {
  const gpulab_case raw = with_buffers(views);
  const char* fault =
      lab_->functions.judge ? lab_->functions.judge(lab_->functions.self, &raw) : nullptr;
  return fault ? fault : "";
}

}  // namespace gpulab
