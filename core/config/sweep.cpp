#include "config/sweep.hpp"

#include <cmath>
#include <set>

#include "base/translation.hpp"
#include "base/units.hpp"
#include "config/numbers.hpp"

namespace gpulab {
namespace {

bool in_range(const ParamSpec& spec, const Json& value) {
  const auto number = value.get<double>();
  return number >= spec.low && number <= spec.high &&
         (spec.multiple_of <= 1 || value.get<std::int64_t>() % spec.multiple_of == 0);
}

Json checked(const Yaml& node, const ParamSpec& spec, Json value) {
  if (!in_range(spec, value))
    node.fail("{} = {} is out of range. It must be {}.", spec.name, format_value(value),
              spec.valid_values());
  return value;
}

// YAML reads [1,000] as two items. Items that touch are refused if together they could be one
// number.
void refuse_split_thousands(const Yaml& list, const ParamSpec& spec) {
  const auto& items = list.items;
  for (std::size_t first = 0, next = 0; first < items.size(); first = next) {
    std::string run = items[first].text;
    for (next = first + 1; next < items.size(); ++next) {
      const Yaml &left = items[next - 1], &right = items[next];
      if (right.line != left.line ||
          right.column != left.column + static_cast<int>(left.text.size()) + 1)
        break;
      run += ',' + right.text;
    }
    const auto padded = [](const Yaml& item) {
      return !item.quoted && item.text.size() == 3 && item.text[0] == '0' && item.text[1] != '.';
    };
    const bool zero_group =
        std::any_of(items.begin() + static_cast<std::ptrdiff_t>(std::max<std::size_t>(first, 1)),
                    items.begin() + static_cast<std::ptrdiff_t>(next), padded);
    const bool one_number = has_thousands_commas(run) &&
                            std::strtod(replace_all(run, ",", "").c_str(), nullptr) <= spec.high;
    if (zero_group || one_number) {
      items[first].fail(
          "in a list a comma ends a value, so \"{}\" could be one number or several. Write "
          "thousands without commas "
          "(1000 or 1_000), and put a space after each comma between values.",
          run.substr(0, 60));
    }
  }
}

std::vector<Json> read_range(const Yaml& node, const ParamSpec& spec) {
  node.allow_keys({"from", "to", "times", "step"}, msgid("a range"));
  const auto from = read_value(node.require("from", msgid("a range")), spec).get<double>();
  const auto to = read_value(node.require("to", msgid("a range")), spec).get<double>();
  const Yaml *times = node.find("times"), *step = node.find("step");
  if ((times && step) || (!times && !step))
    node.fail("a range needs either \"times\" or \"step\".");
  const double stride = read_number(times ? *times : *step, times ? "times" : "step", parse_real);
  if (to < from) node.fail("this range is empty: \"from\" is larger than \"to\".");
  if (times && (stride <= 1 || from <= 0))
    times->fail("\"times\" must be over 1, and \"from\" over 0.");
  if (step && stride <= 0) step->fail("\"step\" must be over 0.");
  const double exact_steps = times ? std::log(to / from) / std::log(stride) : (to - from) / stride;
  const double steps = std::floor(exact_steps + 1e-9);  // rounding must not lose the last value
  if (steps >= max_measurements) fail_too_many(node);
  std::vector<Json> values;
  for (int i = 0; i <= static_cast<int>(steps); ++i) {
    const double value = std::min(to, times ? from * std::pow(stride, i) : from + stride * i);
    // Twelve digits, so that three steps of 0.1 make 0.3.
    values.push_back(checked(node, spec,
                             spec.type == ParamType::integer
                                 ? Json(std::llround(value))
                                 : Json(parse_real(fmt::format("{:.12g}", value)))));
  }
  return values;
}

}  // namespace

void fail_too_many(const Yaml& node) {
  node.fail("this sweep is over the limit of {} measurements. Split it, or take larger steps.",
            format_count(max_measurements));
}

ParamSpec whole_number(std::string name, double low, double high) {
  ParamSpec spec;
  spec.name = std::move(name);
  spec.low = low;
  spec.high = high;
  return spec;
}

Json read_value(const Yaml& node, const ParamSpec& spec) {
  switch (spec.type) {
    case ParamType::integer:
      return checked(node, spec, read_number(node, spec.name, parse_integer));
    case ParamType::real: return checked(node, spec, read_number(node, spec.name, parse_real));
    case ParamType::choice:
      return node.as_choice(spec.choices, translatable("{} has no choice", spec.name));
    default: return node.as_text(spec.name);
  }
}

std::vector<Json> read_values(const Yaml& node, const ParamSpec& spec) {
  const bool numeric = spec.type == ParamType::integer || spec.type == ParamType::real;
  if (numeric) refuse_split_thousands(node, spec);
  std::vector<Json> values;
  std::set<Json> seen;
  std::size_t read = 0;
  for (const Yaml* item : node.as_list()) {
    const bool is_range = numeric && item->kind == Yaml::Kind::map;
    std::vector<Json> given =
        is_range ? read_range(*item, spec) : std::vector<Json>(1, read_value(*item, spec));
    read += given.size();
    if (read > max_measurements) fail_too_many(node);
    for (auto& value : given) {
      const bool is_new = seen.insert(value).second;
      if (is_new) values.push_back(std::move(value));
    }
  }
  if (values.empty()) node.fail("the list for {} is empty.", spec.name);
  return values;
}

Axes read_axes(const Yaml& node, const Lab& lab, const std::vector<ParamSpec>& extra) {
  Strings names = lab.settable();
  append(names, names_of(extra));
  if (node.kind != Yaml::Kind::map)
    node.fail("parameters must be \"name: value\" lines. {} has: {}.", lab.name, join(names));
  Axes axes;
  for (std::size_t i = 0; i < node.keys.size(); ++i) {
    const Yaml& key = node.keys[i];
    if (key.text.find_first_not_of("0123456789") == std::string::npos) {
      key.fail(
          "between braces a comma ends a value, so \"{}\" was cut off. Write thousands without "
          "commas, and lists in [ ].",
          key.text);
    }
    const std::string& name = key.as_choice(names, translatable("{} has no parameter", lab.name));
    if (find_named(axes, name)) key.fail("\"{}\" is given twice. Keep one.", name);
    if (node.items[i].kind == Yaml::Kind::null) key.fail("{} has no value.", name);
    const ParamSpec* spec = find_named(lab.params, name);
    axes.push_back({.name = name,
                    .values = read_values(node.items[i], spec ? *spec : *find_named(extra, name)),
                    .written = &node.items[i]});
  }
  return axes;
}

Axes with_functions(Axes axes, const Lab& lab, const Strings& defined, const Yaml& written) {
  if (!lab.has_several_functions()) return axes;
  if (Axis* named = find_named(axes, function_param)) {
    std::erase_if(named->values,
                  [&](const Json& function) { return !has(defined, function.get<std::string>()); });
  } else {
    axes.insert(axes.begin(), {.name = function_param,
                               .values = std::vector<Json>(defined.begin(), defined.end()),
                               .written = &written});
  }
  return axes;
}

std::string function_of(const Lab& lab, const Json& params) {
  const std::string& first = lab.functions[0].name;
  return lab.has_several_functions() ? params.value(function_param, first) : first;
}

std::vector<Json> cross(const Axes& axes) {
  std::size_t count = 1;
  for (const auto& axis : axes) {
    count *= axis.values.size();
    if (count > max_measurements) fail_too_many(*axis.written);
  }
  std::vector<Json> points(count, Json::object());
  if (count == 0) return points;
  // A point's index is a mixed-radix number, with a digit for each axis.
  std::size_t stride = count;
  for (const auto& axis : axes) {
    stride /= axis.values.size();
    for (std::size_t p = 0; p < points.size(); ++p)
      points[p][axis.name] = axis.values[p / stride % axis.values.size()];
  }
  return points;
}

Json complete_problem(const Lab& lab, const Json& given) {
  Json problem = Json::object();
  for (const auto& spec : lab.params) {
    if (spec.use != ParamUse::problem) continue;
    // `size` says nothing once m, n and k are all given, and they say nothing while they follow it.
    const auto follows = [&](const ParamSpec& other) { return other.follows == spec.name; };
    const bool replaced = std::ranges::any_of(lab.params, follows) &&
                          std::ranges::all_of(lab.params, [&](const ParamSpec& other) {
                            return !follows(other) || given.contains(other.name);
                          });
    if (!replaced && (given.contains(spec.name) || spec.follows.empty()))
      problem[spec.name] = given.value(spec.name, spec.fallback);
  }
  return problem;
}

}  // namespace gpulab
