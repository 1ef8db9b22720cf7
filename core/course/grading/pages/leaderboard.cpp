#include "course/grading/pages/leaderboard.hpp"

#include <cmath>

#include "base/units.hpp"
#include "course/grading/pages/html.hpp"
#include "results/table.hpp"

namespace gpulab {
namespace {

struct Entrant {
  std::string alias;
  const SpeedRecord* speed;

  // Those who are shown with the same figure share a place.
  double shown_ratio() const { return std::stod(fmt::format("{:.3g}", speed->ratio)); }
};

Table ranking(const Task& task, const std::string& hardware, std::vector<Entrant> entrants) {
  // By alias among equals, since the order in which they came is that of the names.
  std::ranges::sort(entrants, {}, [](const Entrant& entrant) {
    return std::pair{-entrant.shown_ratio(), entrant.alias};
  });
  Table table{fmt::format("{}, on {}", task.name, hardware), {"place", "alias", "speed"}};
  for (const auto& size : entrants[0].speed->sizes) table.columns.push_back("time at " + size.size);
  std::size_t place = 1;
  for (std::size_t e = 0; e < entrants.size(); ++e) {
    const Entrant& entrant = entrants[e];
    if (entrant.shown_ratio() < entrants[place - 1].shown_ratio()) place = e + 1;
    auto& row = table.rows.emplace_back(
        std::vector<Cell>{{std::to_string(place), static_cast<double>(place)},
                          {entrant.alias},
                          {format_number(entrant.shown_ratio()) + "×", entrant.speed->ratio}});
    for (const auto& size : entrant.speed->sizes)
      row.push_back({format_seconds(size.seconds), size.seconds});
  }
  table.notes = {
      fmt::format("Speed is the {} time of {} over the entry's, the two being timed in turns{}. "
                  "Entries within a few percent of each other may be equally fast.",
                  task.speed->metric, task.speed->against,
                  task.speed->sizes.size() > 1 ? "; it is the geometric mean over the sizes" : "")};
  return table;
}

}  // namespace

std::string leaderboard_page(const std::string& lab, const std::vector<Task>& tasks,
                             const std::vector<Grade>& grades) {
  std::string tables;
  for (const auto& task : tasks) {
    // Ratios from different machines cannot be held against each other.
    std::map<std::string, std::vector<Entrant>> by_hardware;
    for (const auto& grade : grades) {
      const auto is_its_speed = [&](const GradePart& part) {
        return part.task == task.name && part.is_ranked();
      };
      if (grade.partner || grade.alias.empty() || std::ranges::none_of(grade.parts, is_its_speed))
        continue;
      const SpeedRecord& speed = grade.record.at(task.name).speed;
      by_hardware[speed.hardware].push_back({.alias = printable(grade.alias), .speed = &speed});
    }
    for (const auto& [hardware, entrants] : by_hardware)
      tables += render(ranking(task, hardware, entrants), TableFormat::html);
  }
  const std::string title = lab + ": leaderboard";
  return html_page(title,
                   fmt::format("<h1>{}</h1>\n{}", html_text(title),
                               tables.empty() ? "<p>Nothing has been timed yet.</p>\n" : tables));
}

}  // namespace gpulab
