#include "course/grading/marking/late_lines.hpp"

#include "course/encoding.hpp"
#include "course/grading/marking/late_days.hpp"

namespace gpulab {
namespace {

using Entries = std::vector<SheetEntry>;

std::vector<Person> people_of(const Student& student, const RowMatch& match,
                              const Entries& entries) {
  std::vector<Person> people;
  for (const SheetEntry& entry : entries)
    people.push_back({.name = match.is_team ? as_utf8(entry.name) : student.name,
                      .address = as_utf8(entry.address)});
  // A team has no row left if each member has a line.
  if (people.empty() && !match.is_team) people.push_back({.name = student.name});
  return people;
}

// Moodle grants an extension to one person. It serves all who share the work.
std::map<const Submission*, Arrival> arrivals_of(const Register& everyone,
                                                 const std::vector<Entries>& entries,
                                                 Naming naming) {
  std::map<const Submission*, Arrival> arrivals;
  for (std::size_t l = 0; l < everyone.lines.size(); ++l) {
    const Register::Line& line = everyone.lines[l];
    Arrival& arrival = arrivals[line.work];
    arrival.is_flagged = line.work->late;
    arrival.needs_time = naming == Naming::moodle;
    const bool is_own_work = line.marks.partner.empty();
    for (const SheetEntry& entry : entries[l]) {
      if (entry.handed_in && !line.has_unused_work && (is_own_work || !arrival.time))
        arrival.time = entry.handed_in;
      const std::optional<Moment>& until = entry.extended_until;
      if (until &&
          (!arrival.extended_until || time_past(*arrival.extended_until, *until).count() > 0))
        arrival.extended_until = until;
    }
  }
  return arrivals;
}

Register::Line line_for_member(Register::Line team, const SheetEntry& member,
                               const Lateness& lateness) {
  const std::string label =
      shown_name(as_utf8(fmt::format("{} ({})", member.name, member.identifier)));
  team.marks.partner = team.work->key();
  team.student = {.name = label, .label = label};
  team.lateness = lateness;
  return team;
}

}  // namespace

void add_lateness(Register& everyone, const CourseSheet* sheet, Naming naming, Roster& roster) {
  const std::size_t count = everyone.lines.size();
  std::vector<Entries> entries(count);
  std::vector<std::vector<Person>> people(count);
  std::vector<Person> all_people;
  for (std::size_t l = 0; l < count; ++l) {
    for (const std::size_t row : everyone.rows[l].rows) entries[l].push_back(sheet->entry(row));
    people[l] = people_of(everyone.lines[l].student, everyone.rows[l], entries[l]);
    append(all_people, people[l]);
  }
  const auto arrivals = arrivals_of(everyone, entries, naming);
  const LateDayLedger ledger(everyone.rules, naming, all_people);

  for (std::size_t l = 0; l < count; ++l) {
    const Register::Line line = everyone.lines[l];
    const std::vector<std::size_t> rows = everyone.rows[l].rows;
    const auto lateness_with = [&](std::optional<double> days_left) {
      return lateness_of(everyone.rules, line.marks, arrivals.at(line.work), days_left);
    };
    const Lateness first =
        lateness_with(people[l].empty() ? 0 : ledger.left_for(people[l][0], line.student.id));
    everyone.lines[l].lateness = first;
    std::vector<Spending>& spendings = roster.at(line.student).spendings;
    spendings.clear();
    for (std::size_t p = 0; p < people[l].size(); ++p) {
      const Lateness own = lateness_with(ledger.left_for(people[l][p], line.student.id));
      const bool is_known = own.unknown.empty() || line.marks.score;
      spendings.push_back({.person = people[l][p],
                           .late_days = is_known ? std::optional(own.free_days) : std::nullopt});
      if (own.free_days == first.free_days && own.unknown == first.unknown) continue;
      std::erase(everyone.rows[l].rows, rows[p]);
      everyone.lines.push_back(line_for_member(line, entries[l][p], own));
      everyone.rows.push_back({.rows = {rows[p]}});
    }
  }
}

}  // namespace gpulab
