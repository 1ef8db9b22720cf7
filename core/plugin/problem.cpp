#include "plugin/problem.hpp"

#include <cmath>
#include <limits>
#include <random>
#include <ranges>

#include "base/error.hpp"
#include "base/files_root.hpp"
#include "base/units.hpp"
#include "plugin/crash_notice.hpp"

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
    : lab_(std::move(lab)), shapes_(lab_->buffer_count) {
  set_values(params, base);
  raw_ = {.size = sizeof raw_, .values = values_.data(), .shapes = shapes_.data()};
  if (lab_->has_several_functions())
    raw_.function = static_cast<std::uint64_t>(value(function_param).integer);
  if (raw_.function >= lab_->functions.size()) throw Error("{} has no such function", lab_->name);
  const CrashNotice notice(lab_->name, "worked out shapes, rules and work");
  if (const char* refusal = lab_->plugin.prepare(lab_->plugin.self, &raw_))
    throw Error("{}", refusal);
  exact_values_ = values_;
  for (const Signature& signature : function().signatures()) {
    for (const auto& argument : signature.arguments) {
      if (!argument.pointer && argument.element &&
          !fits_type(value(argument.name).integer, *argument.element)) {
        throw Error("{} = {} does not fit its type in {}", argument.name,
                    format_count(value(argument.name).integer), signature.text);
      }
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
  for (std::size_t b = 0; b < buffers().size(); ++b) {
    const BufferSpec& spec = buffers()[b];
    double count = 1;
    for (const auto extent : shape(b)) count *= static_cast<double>(extent);
    if (count < 1 || count * static_cast<double>(spec.element_bytes) > max_buffer_bytes) {
      throw Error("the buffer {} would have {} elements", spec.name, format_number(count));
    }
    if (spec.by_value && count != 1)
      throw Error("{} is passed by value, so its shape must be {{}}", spec.name);
    elements_.push_back(static_cast<std::size_t>(count));
    if (is_input(spec.role)) moved += static_cast<double>(bytes(b));
    if (is_output(spec.role)) moved += static_cast<double>(bytes(b));
  }
  for (const BufferSpec& spec : buffers()) {
    if (!spec.length.empty() && elements(buffer_named(spec.length)) != 1)
      throw Error("{} is the length of {}, so it must have one element", spec.length, spec.name);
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
  for (std::size_t b = 0; b < buffers().size(); ++b) total += static_cast<double>(bytes(b));
  return total;
}

std::string Problem::element_name(std::size_t buffer, std::size_t index) const {
  if (buffers()[buffer].role == Role::returned) return function().name + "()";
  std::string subscripts;
  for (const auto extent : std::views::reverse(shape(buffer))) {
    subscripts.insert(0, fmt::format("[{}]", index % extent));
    index /= extent;
  }
  return buffers()[buffer].name + subscripts;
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

// The plugin knows a buffer by its place among those of all its functions.
const char* Problem::call_plugin(const BufferViews& views,
                                 const std::function<const char*(const gpulab_case&)>& call) const {
  std::vector<void*> before(lab_->buffer_count), after(lab_->buffer_count);
  for (std::size_t b = 0; b < views.before.size(); ++b) {
    before[buffers()[b].number] = views.before[b];
    after[buffers()[b].number] = views.after[b];
  }
  gpulab_case raw = raw_;
  raw.before = before.data();
  raw.after = after.data();
  return call(raw);
}

void Problem::fill(const BufferViews& views, std::size_t buffer, std::uint64_t seed,
                   std::size_t begin, std::size_t end, void* to) const {
  const BufferSpec& spec = buffers()[buffer];
  const CrashNotice notice(lab_->name, "filled ", spec.name);
  // Large odd factors, so that neighbouring seeds and buffers get unrelated inputs.
  const std::uint64_t own_seed =
      seed * 0x9e3779b97f4a7c15 + std::uint64_t{spec.number} * 0x2545f4914f6cdd1d;
  const char* message = call_plugin(views, [&](const gpulab_case& raw) {
    return lab_->plugin.fill(lab_->plugin.self, &raw, spec.number, own_seed, begin, end, to);
  });
  if (message) throw Error("the lab {} could not fill {}: {}", lab_->name, spec.name, message);
}

void Problem::reference(const BufferViews& views, std::size_t buffer, std::size_t begin,
                        std::size_t end, void* expected, double* allowed) const {
  const BufferSpec& spec = buffers()[buffer];
  const CrashNotice notice(lab_->name, "worked out the right ", spec.name);
  const char* message = call_plugin(views, [&](const gpulab_case& raw) {
    return lab_->plugin.reference(lab_->plugin.self, &raw, spec.number, begin, end, expected,
                                  allowed);
  });
  if (message) throw Error("the lab {} could not work out {}: {}", lab_->name, spec.name, message);
}

std::string Problem::judge(const BufferViews& views) const {
  if (!lab_->plugin.judge) return "";
  const CrashNotice notice(lab_->name, "judged the outputs");
  const char* fault = call_plugin(
      views, [&](const gpulab_case& raw) { return lab_->plugin.judge(lab_->plugin.self, &raw); });
  return fault ? fault : "";
}

}  // namespace gpulab
