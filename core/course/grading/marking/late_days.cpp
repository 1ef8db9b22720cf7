// Only Canvas's ids last from one assignment to the next. Anyone else is known again by their
// address, and failing that by their name.
#include "course/grading/marking/late_days.hpp"

#include "course/encoding.hpp"

namespace gpulab {

LateDayLedger::LateDayLedger(const Rules& rules, Naming naming, const std::vector<Person>& everyone)
    : allowed_(rules.late_days), naming_(naming) {
  std::set<std::string> addresses;
  for (const Person& person : everyone) {
    names_.insert(loose_name(person.name));
    if (!person.address.empty()) addresses.insert(person.address);
  }
  for (const auto& folder : rules.earlier) {
    const Roster roster(folder);
    EarlierLab& lab = earlier_.emplace_back(EarlierLab{.naming = roster.naming()});
    for (const auto& [key, student] : roster.all()) {
      for (const Spending& spending : student.spendings) {
        const std::string name = loose_name(spending.person.name);
        const std::string& address = spending.person.address;
        lab.by_id.emplace(student.id, spending);
        lab.by_name.emplace(name, spending);
        if (!address.empty()) lab.by_address.emplace(address, spending);
        if (spending.late_days != 0 && !names_.contains(name) && !addresses.contains(address))
          lab.strangers.push_back(spending.person);
      }
    }
  }
}

std::optional<double> LateDayLedger::spent_in(const EarlierLab& lab, const Person& person,
                                              const std::string& id) const {
  if (lab.naming == Naming::canvas_anonymous || naming_ == Naming::canvas_anonymous)
    return std::nullopt;
  if (lab.naming == Naming::canvas && naming_ == Naming::canvas && !id.empty())
    return lab.by_id.contains(id) ? lab.by_id.at(id).late_days : 0;
  if (lab.by_address.contains(person.address)) return lab.by_address.at(person.address).late_days;

  const auto could_be = [&](const Person& other) {
    return other.address.empty() || person.address.empty();
  };
  const std::string name = loose_name(person.name);
  std::vector<std::optional<double>> spent;
  const auto [first, end] = lab.by_name.equal_range(name);
  for (auto entry = first; entry != end; ++entry) {
    if (could_be(entry->second.person)) spent.push_back(entry->second.late_days);
  }
  if (spent.size() == 1 && names_.count(name) == 1) return spent[0];
  // A stranger may be this person under a former name, or their team.
  const bool may_have_spent =
      spent.empty() ? std::ranges::any_of(lab.strangers, could_be)
                    : std::ranges::any_of(spent, [](const auto& days) { return days != 0; });
  return may_have_spent ? std::nullopt : std::optional(0.0);
}

std::optional<double> LateDayLedger::left_for(const Person& person, const std::string& id) const {
  if (allowed_ == 0) return 0;
  double left = allowed_;
  for (const EarlierLab& lab : earlier_) {
    const std::optional<double> spent = spent_in(lab, person, id);
    if (!spent) return std::nullopt;
    left -= *spent;
  }
  return std::max(0.0, left);
}

}  // namespace gpulab
