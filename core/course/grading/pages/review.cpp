#include "course/grading/pages/review.hpp"

#include "course/grading/pages/class_tables.hpp"
#include "course/grading/pages/html.hpp"
#include "course/grading/pages/score_chart.hpp"
#include "course/grading/pages/student_section.hpp"

namespace gpulab {
namespace {

constexpr const char* lookalikes_title = "The same but for names, comments and spacing";
constexpr const char* lookalikes_note =
    "No mark has changed. A short answer is often the same by chance, and partners' are the same "
    "by right.";

std::string part_cell(const GradePart& part) {
  const bool is_flagged = !part.by_hand && part.status != GradeStatus::passed;
  const bool is_replaced = part.by_hand && part.sort != GradePart::Sort::marked;
  std::string remark = is_replaced ? "by hand" : part.kind;
  if (part.is_ranked()) remark = verdict_text(part) + "×";
  return fmt::format("<td class=\"{}\">{} <small>{}</small></td>",
                     is_flagged ? name_of(part.status) : "",
                     part.pending > 0 ? "pending" : points_text(part.earned), html_text(remark));
}

std::string students_table(const Review& review, const std::vector<Strings>& alike_in) {
  std::string html = fmt::format("<table>\n<tr><th>student</th><th>score of {}</th>",
                                 points_text(review.grades[0].most));
  for (const auto& part : review.grades[0].parts)
    html += fmt::format("<th>{}</th>", html_text(part.name));
  html += "<th></th></tr>\n";
  for (std::size_t g = 0; g < review.grades.size(); ++g) {
    const Grade& grade = review.grades[g];
    html += fmt::format("<tr><td>{}</td>", link_to(grade));
    html += fmt::format(
        fmt::runtime(grade.score() ? "<td><b>{}</b></td>" : "<td class=\"pending\">{} so far</td>"),
        points_text(grade.earned));
    for (const auto& part : grade.parts) html += part_cell(part);
    Strings remarks;
    if (grade.late) remarks.emplace_back("late");
    if (grade.is_set_by_hand) remarks.emplace_back("score set by hand");
    if (grade.partner) remarks.push_back("with " + grade.partner->label);
    if (!alike_in[g].empty()) remarks.push_back("like another's: " + join(alike_in[g]));
    if (!grade.problems.empty())
      remarks.push_back(grade.problems[0] + (grade.problems.size() > 1 ? "; ..." : ""));
    html += fmt::format("<td><small>{}</small></td></tr>\n", html_text(join(remarks, "; ")));
  }
  return html + "</table>\n";
}

std::string lookalikes_list(const Review& review, const std::vector<Lookalikes>& groups) {
  if (groups.empty()) return "";
  std::string items;
  for (const auto& group : groups) {
    Strings links;
    for (const std::size_t g : group.students) links.push_back(link_to(review.grades[g]));
    items += fmt::format("<li>{}, with {} tokens beyond the starter: {}</li>\n",
                         html_text(group.task), group.own_tokens, join(links));
  }
  return fmt::format("<h2>{}</h2>\n<ul>\n{}</ul>\n<p class=\"note\">{}</p>\n", lookalikes_title,
                     items, lookalikes_note);
}

}  // namespace

std::vector<Lookalikes> find_lookalikes(const Review& review) {
  std::map<std::pair<std::string, std::string>, Lookalikes> by_likeness;
  for (std::size_t g = 0; g < review.grades.size(); ++g) {
    if (review.grades[g].partner) continue;
    for (const auto& [task, answer] : review.portfolio_for(review.grades[g]).answers) {
      if (answer.likeness.hash.empty()) continue;
      const Lookalikes empty{
          .task = task, .students = {}, .own_tokens = answer.likeness.own_tokens};
      by_likeness.try_emplace({task, answer.likeness.hash}, empty)
          .first->second.students.push_back(g);
    }
  }
  std::vector<Lookalikes> groups;
  for (const auto& [key, group] : by_likeness) {
    if (group.students.size() > 1) groups.push_back(group);
  }
  std::ranges::stable_sort(groups, {}, [](const Lookalikes& group) {
    return std::pair{group.students.size(), group.students[0]};
  });
  return groups;
}

Table lookalikes_table(const Review& review) {
  Table table{.title = lookalikes_title,
              .columns = {"task", "tokens beyond the starter", "students"},
              .notes = {lookalikes_note}};
  for (const auto& group : find_lookalikes(review)) {
    Strings labels;
    for (const std::size_t g : group.students) labels.push_back(review.grades[g].student.label);
    table.rows.push_back({{group.task},
                          {std::to_string(group.own_tokens), static_cast<double>(group.own_tokens)},
                          {join(labels, "; ")}});
  }
  return table;
}

std::string review_page(const Review& review) {
  const std::vector<Lookalikes> groups = find_lookalikes(review);
  std::vector<Strings> alike_in(review.grades.size());
  for (const auto& group : groups) {
    for (const std::size_t g : group.students) alike_in[g].push_back(group.task);
  }
  std::string body;
  for (std::size_t g = 0; g < review.grades.size(); ++g) body += student_section(review, g, groups);
  const std::string title = review.lab + ": review";
  body += fmt::format("<section id=\"class\">\n<h1>{}</h1>\n", html_text(title));
  body +=
      "<p class=\"note\">It shows the hidden cases, so it is not for students. Your marks go in "
      "marks.csv; then grade again.</p>\n";
  body += score_chart(review.grades);
  for (const auto& table : class_summary(review.lab, review.grades))
    body += render(table, TableFormat::html);
  body +=
      "<h2>Students</h2>\n" + students_table(review, alike_in) + lookalikes_list(review, groups);
  return html_page(title, body + "</section>\n");
}

}  // namespace gpulab
