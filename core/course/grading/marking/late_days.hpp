// The free days that each person has left from the earlier labs of a term.
#pragma once

#include <set>

#include "course/grading/marking/roster.hpp"
#include "course/grading/marking/rules.hpp"

namespace gpulab {

class LateDayLedger {
 public:
  // `everyone` gets a grade in this lab.
  LateDayLedger(const Rules& rules, Naming naming, const std::vector<Person>& everyone);

  // None if that cannot be told. `id` is the course system's, if there is one.
  std::optional<double> left_for(const Person& person, const std::string& id) const;

 private:
  struct EarlierLab {
    Naming naming = Naming::plain;
    std::map<std::string, Spending> by_id = {}, by_address = {};
    std::multimap<std::string, Spending> by_name = {};
    std::vector<Person> strangers = {};  // who spent days there, and seem to be nobody here
  };
  std::optional<double> spent_in(const EarlierLab& lab, const Person& person,
                                 const std::string& id) const;

  double allowed_;
  Naming naming_;
  std::multiset<std::string> names_;
  std::vector<EarlierLab> earlier_;
};

}  // namespace gpulab
