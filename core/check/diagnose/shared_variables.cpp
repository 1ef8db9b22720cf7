#include "check/diagnose/shared_variables.hpp"

#include <regex>

namespace gpulab {
namespace {

// What it governs is indented further.
struct Directive {
  std::size_t indent;
  std::string name, clauses;
};

// Outside a loop, one chosen thread may fairly write, as in `if (thread == 0) count = ...`.
bool races(const std::string& variable, const std::vector<Directive>& around) {
  bool shared = false, in_loop = false;
  for (const auto& [indent, name, clauses] : around) {
    if (has(Strings{"critical", "ordered", "single", "master", "masked"}, name)) return false;
    const bool is_named = mentions(clauses, '(' + variable + ')') ||
                          mentions(clauses, ':' + variable + ')') ||
                          mentions(clauses, '(' + variable + ':');
    if (is_named) shared = mentions(clauses, "shared(" + variable + ')');
    in_loop |= name == "for";
  }
  return shared && in_loop;
}

}  // namespace

Diagnoses diagnose_shared_variables(const std::string& listing) {
  static const std::regex directive(R"(^ +\[[^\]]*\] #pragma omp (\w+))"),
      write(R"(^ +\[([^:\]/]+):(\d{1,7}):[^\]]*\] (\w+) = )");
  if (mentions(listing, "_lock") || mentions(listing, "mutex"))
    return {};  // which writes a lock guards is not known here
  std::vector<Directive> around;
  std::map<SourceLine, Strings> written;
  Strings seen;
  for (const auto& line : lines_of(listing)) {
    const std::size_t indent = line.find_first_not_of(' ');
    if (indent == std::string::npos || line.substr(indent, 5) == "for (") continue;
    while (!around.empty() && indent <= around.back().indent) around.pop_back();
    const std::string start = line.substr(0, 1000);
    std::smatch match;
    if (std::regex_search(start, match, directive)) {
      around.push_back({.indent = indent, .name = match[1], .clauses = line});
    } else if (std::regex_search(start, match, write) && !has(seen, match.str(3)) &&
               races(match[3], around)) {
      written[{match[1], std::stoi(match[2])}].push_back(seen.emplace_back(match[3]));
    }
  }
  Diagnoses diagnoses;
  for (const auto& [place, names] : written) {
    Texts list;
    for (const auto& name : names) list.push_back(phrase::verbatim(name));
    diagnoses.push_back({.kind = Kind::shared_variable,
                         .weight = Weight::warning,
                         .place = place,
                         .seen = {phrase::shared_variable(place, list)},
                         .advice = {phrase::declare_it_inside()}});
  }
  return diagnoses;
}

}  // namespace gpulab
