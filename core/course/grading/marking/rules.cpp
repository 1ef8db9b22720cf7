#include "course/grading/marking/rules.hpp"

#include "config/numbers.hpp"
#include "config/sweep.hpp"
#include "config/yaml.hpp"

namespace gpulab {
namespace {

constexpr std::string_view example_rules =
    R"(# Your course's rules for this lab. Take the # from the lines that you want, and grade again.
#
# marked: {report: 10}          # parts that you mark in marks.csv, each with its maximum
# deadline: 2026-10-05 23:59
# late: {per_day: 10%, grace: 15 min, zero_after: 5}
# late_days: 3                  # free ones, for each student in the whole term
# earlier: [../grades-1]        # the labs on which some may have been spent
)";

double read_count(const Yaml& node, const char* what) {
  std::string text = lower(node.as_text(what));
  for (const char* unit : {"days", "day", "points", "point"})
    text = trim(replace_all(text, unit, ""));
  Yaml plain = node;
  plain.text = text;
  const double count = read_number(plain, what, parse_real);
  if (count < 0 || count > 1e6)
    node.fail("{} = {} is out of range. It must be from 0 to 1,000,000.", what, node.text);
  return count;
}

Deduction read_deduction(const Yaml& node, const char* what) {
  if (mentions(node.as_text(what), "%")) {
    const double share = read_number(node, what, parse_fraction);
    if (share < 0 || share > 1) node.fail("{} must be from 0% to 100%.", what);
    return {.amount = share, .is_share = true};
  }
  const double points = read_count(node, what);
  if (points > 0 && points < 1 && !mentions(lower(node.text), "point"))
    node.fail("{0} could be a share or points. Write {1:g}% or {0} points.", node.text,
              100 * points);
  return {.amount = points};
}

LateRule read_late_rule(const Yaml& node) {
  node.allow_keys({"per_day", "once", "of", "grace", "zero_after"}, "late");
  LateRule rule;
  if (const Yaml* per_day = node.find("per_day"))
    rule.per_day = read_deduction(*per_day, "per_day");
  if (const Yaml* once = node.find("once")) rule.once = read_deduction(*once, "once");
  if (const Yaml* of = node.find("of"))
    rule.of_score = of->as_choice({"maximum", "score"}, "a share cannot be of") == "score";
  if (const Yaml* days = node.find("zero_after")) rule.zero_after = read_count(*days, "zero_after");
  if (const Yaml* grace = node.find("grace")) {
    const double seconds = read_number(*grace, "grace", parse_seconds);
    if (seconds < 0 || seconds > 1e7 || (seconds > 0 && seconds < 60) ||
        (seconds > 0 && std::isdigit(static_cast<unsigned char>(grace->text.back())) != 0))
      grace->fail("write grace in minutes or hours, as 15 min or 2h.");
    rule.grace = std::chrono::minutes(static_cast<int>(seconds / 60));
  }
  return rule;
}

std::vector<MarkedPart> read_marked(const Yaml& node, Strings taken) {
  if (node.kind != Yaml::Kind::map)
    node.fail("marked must be \"part: maximum\" lines, as in marked: {{report: 10}}.");
  std::vector<MarkedPart> parts;
  for (std::size_t i = 0; i < node.keys.size(); ++i) {
    const std::string name = trim(node.keys[i].as_text("a part's name"));
    const auto is_this = [&](const std::string& other) { return same_name(other, name); };
    if (name.empty() || lower(name).starts_with("extra") || std::ranges::any_of(taken, is_this))
      node.keys[i].fail(
          "\"{}\" has a meaning already in marks.csv or grades.csv. Give the part another name.",
          name);
    if (name.find_first_of("=+-@") == 0)
      node.keys[i].fail("a spreadsheet would take \"{}\" for a formula.", name);
    taken.push_back(name);
    parts.push_back({.name = name, .most = read_count(node.items[i], "a part's maximum")});
    if (parts.back().most == 0) node.items[i].fail("a part's maximum must be over 0.");
  }
  return parts;
}

Moment read_deadline(const Yaml& node) {
  const std::string& text = node.as_text("deadline");
  try {
    Moment deadline = parse_moment(text);
    if (!deadline.time) deadline.time = std::chrono::days(1) - std::chrono::minutes(1);
    return deadline;
  } catch (const Error& error) {
    node.fail("{}", error.what());
  }
}

bool is_all_comments(const std::string& text) {
  return std::ranges::all_of(
      lines_of(replace_all(text, "\xef\xbb\xbf", "")),
      [](const std::string& line) { return trim(line).empty() || trim(line).starts_with('#'); });
}

}  // namespace

Rules read_rules(const fs::path& file, const Strings& taken) {
  write_new_file(file, example_rules);
  if (is_all_comments(read_file(file, max_yaml_bytes))) return {};
  const Yaml root = read_yaml(file);
  root.allow_keys({"marked", "deadline", "late", "late_days", "earlier"}, "rules.yaml");
  Rules rules;
  if (const Yaml* marked = root.find("marked")) rules.marked = read_marked(*marked, taken);
  if (const Yaml* deadline = root.find("deadline")) rules.deadline = read_deadline(*deadline);
  if (const Yaml* late = root.find("late")) rules.late = read_late_rule(*late);
  if (const Yaml* days = root.find("late_days")) rules.late_days = read_count(*days, "late_days");
  for (const char* key : {"deadline", "late_days"}) {
    if (root.find(key) && !rules.late)
      root.find(key)->fail("{} needs a rule beside it, such as late: {{per_day: 10%}}.", key);
  }
  for (const Yaml* node : root.list_at("earlier")) {
    const fs::path folder = file.parent_path() / node->as_text("a folder");
    if (!fs::exists(folder / "grading.json"))
      node->fail("{} holds no grades. The path starts at this file's folder.",
                 folder.lexically_normal().string());
    const auto is_this = [&](const fs::path& other) { return fs::equivalent(other, folder); };
    if (is_this(fs::absolute(file).parent_path()) || std::ranges::any_of(rules.earlier, is_this))
      node->fail("the late days of {} would be counted twice.", node->text);
    rules.earlier.push_back(folder);
  }
  return rules;
}

}  // namespace gpulab
