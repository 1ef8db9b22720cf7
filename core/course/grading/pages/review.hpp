// review.html: the marker's page, with the class and then a section for each student.
#pragma once

#include "course/grading/marking/grade.hpp"
#include "course/grading/pages/portfolio.hpp"
#include "results/table.hpp"

namespace gpulab {

// Students whose answers to a task are alike.
struct Lookalikes {
  std::string task;
  std::vector<std::size_t> students;  // among the grades
  std::size_t own_tokens = 0;
};

struct Review {
  std::string lab;
  std::vector<Grade> grades;
  std::map<std::string, Portfolio> portfolios;  // by the key of the one who handed in
  Strings command;                              // that graded them

  const Portfolio& portfolio_for(const Grade& grade) const {
    return portfolios.at(grade.partner.value_or(grade.student).key());
  }
};

// The smallest groups first: an answer that half the class has is likely just the obvious one.
std::vector<Lookalikes> find_lookalikes(const Review& review);
Table lookalikes_table(const Review& review);

std::string review_page(const Review& review);

}  // namespace gpulab
