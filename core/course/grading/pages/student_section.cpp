#include "course/grading/pages/student_section.hpp"

#include "base/units.hpp"
#include "course/grading/pages/feedback.hpp"
#include "course/grading/pages/html.hpp"

namespace gpulab {
namespace {

// It stays the same when others join the class, so that a reload shows the same student.
std::string anchor_of(const Grade& grade) {
  return 's' + sha256(grade.student.key()).substr(0, 16);
}

std::string html_element(const char* tag, const std::string& text, const char* style = "") {
  if (text.empty()) return "";
  return fmt::format("<{0} class=\"{1}\">{2}</{0}>\n", tag, style, html_text(text));
}

std::string reproducing_command(Strings words, const Student& student) {
  words.push_back("--explain=" + (student.id.empty() ? student.name : student.id));
  return shell_line(words);
}

std::string finding_html(const FindingRecord& finding) {
  const std::string test =
      finding.test.empty()
          ? ""
          : fmt::format(" at {}{}", finding.test, finding.hidden ? ", a hidden case" : "");
  return fmt::format("<p class=\"finding {}\"><b>{}</b>{}: {}</p>", html_text(finding.severity),
                     html_text(finding.kind), html_text(test), html_text(finding.text));
}

std::string file_heading(const ShownFile& file) {
  const std::string name = html_text(file.name);
  const std::string link =
      file.copy.empty() ? name
                        : fmt::format("<a href=\"{}\">{}</a>", html_address(file.copy), name);
  return fmt::format("<h3>{}</h3>\n{}", link, html_element("p", file.remark, "note"));
}

// Takes from `unplaced` the findings that it shows.
std::string source_html(const ShownFile& source, std::vector<FindingRecord>& unplaced) {
  // As a compiler counts them.
  const Strings lines = lines_of(replace_all(replace_all(source.text, "\r\n", "\n"), "\r", "\n"));
  std::map<std::size_t, std::string> findings_at;
  std::erase_if(unplaced, [&](const FindingRecord& finding) {
    const bool is_here = fs::path(finding.file).lexically_normal() == source.name &&
                         finding.line >= 1 && finding.line <= std::ssize(lines);
    if (is_here) findings_at[static_cast<std::size_t>(finding.line) - 1] += finding_html(finding);
    return is_here;
  });
  std::string html = file_heading(source) + "<ol class=\"source\">\n";
  for (std::size_t l = 0; l < lines.size(); ++l) {
    html += findings_at.contains(l) ? fmt::format("<li class=\"marked\">{}{}</li>\n",
                                                  html_text(lines[l]), findings_at[l])
                                    : fmt::format("<li>{}</li>\n", html_text(lines[l]));
  }
  return html + "</ol>\n";
}

std::string task_html(const Review& review, const Grade& grade, const std::string& task) {
  const TaskRecord& record = grade.record.at(task);
  std::string html, sources;
  if (!record.hidden_failures.empty()) {
    html += html_element(
        "p",
        fmt::format("Hidden cases that fail: {}. This runs them again, and says all that it finds:",
                    join(record.hidden_failures, "; ")));
    html += html_element("pre",
                         reproducing_command(review.command, grade.partner.value_or(grade.student)),
                         "command");
  }
  std::vector<FindingRecord> unplaced = record.findings;
  if (const auto& answers = review.portfolio_for(grade).answers; answers.contains(task)) {
    for (const auto& source : answers.at(task).sources) sources += source_html(source, unplaced);
  }
  for (const auto& finding : unplaced) html += finding_html(finding) + '\n';
  return html + sources;
}

std::string part_html(const Review& review, const Grade& grade, const GradePart& part) {
  const std::string heading = html_element(
      "h2", fmt::format("{}: {}{}", part.name, points_line(part.earned, part.most, part.pending),
                        part.by_hand ? ", by hand" : ""));
  const std::string told = html_element("pre", trim(part_feedback(part, grade.record)));
  if (part.sort != GradePart::Sort::correctness) return heading + told;
  return fmt::format("{}<details><summary>What the student is told</summary>{}</details>\n{}",
                     heading, told, task_html(review, grade, part.task));
}

std::string document_html(const ShownFile& file) {
  std::string heading = file_heading(file);
  const std::string address = html_address(file.copy);
  if (file.copy.empty() || file.sort == ShownFile::Sort::other) return heading;
  if (file.sort == ShownFile::Sort::text) return heading + html_element("pre", file.text);
  if (file.sort == ShownFile::Sort::picture)
    return heading + fmt::format("<img loading=\"lazy\" alt=\"\" src=\"{}\">\n", address);
  return heading + fmt::format("<iframe loading=\"lazy\" title=\"{}\" src=\"{}\"></iframe>\n",
                               html_text(file.name), address);
}

std::string documents_html(const Portfolio& portfolio) {
  std::string html = "<h2>Notes and report</h2>\n";
  for (const auto& file : portfolio.documents) html += document_html(file);
  if (portfolio.documents.empty()) html += "<p>None was handed in.</p>\n";
  if (portfolio.documents_left_out > 0)
    html += fmt::format("<p>The download has {} more.</p>\n", portfolio.documents_left_out);
  return html;
}

std::string navigation(const std::vector<Grade>& grades, std::size_t index) {
  std::string links = "<a href=\"#class\">The class</a>";
  if (index > 0) links += fmt::format("<a href=\"#{}\">Previous</a>", anchor_of(grades[index - 1]));
  if (index + 1 < grades.size())
    links += fmt::format("<a href=\"#{}\">Next</a>", anchor_of(grades[index + 1]));
  return fmt::format("<nav>{}</nav>\n", links);
}

std::string lookalikes_html(const Review& review, std::size_t index, const Lookalikes& group) {
  constexpr std::size_t most_named = 5;
  if (!std::ranges::binary_search(group.students, index)) return "";
  Strings links;
  for (std::size_t s = 0; s < group.students.size() && links.size() < most_named; ++s) {
    if (group.students[s] != index) links.push_back(link_to(review.grades[group.students[s]]));
  }
  if (const std::size_t more = group.students.size() - 1 - links.size(); more > 0)
    links.push_back(fmt::format("and {} more", more));
  return fmt::format("<p>But for names, comments and spacing, {} is the same as that of {}.</p>\n",
                     html_text(group.task), join(links));
}

}  // namespace

std::string link_to(const Grade& grade) {
  return fmt::format("<a href=\"#{}\"><bdi>{}</bdi></a>", anchor_of(grade),
                     html_text(grade.student.label));
}

std::string student_section(const Review& review, std::size_t index,
                            const std::vector<Lookalikes>& lookalikes) {
  const Grade& grade = review.grades[index];
  std::string html = navigation(review.grades, index) + html_element("h1", grade.student.label);
  html += html_element("p", (grade.student.id.empty() ? "" : "Id " + grade.student.id + ": ") +
                                points_line(grade.earned, grade.most, grade.pending) + '.');
  for (const auto& remark : remarks_on(grade)) html += html_element("p", remark);
  for (const auto& problem : grade.problems) html += html_element("p", problem, "pending");
  for (const auto& group : lookalikes) html += lookalikes_html(review, index, group);
  for (const auto& part : grade.parts) html += part_html(review, grade, part);
  return fmt::format("<section id=\"{}\">\n{}{}</section>\n", anchor_of(grade), html,
                     documents_html(review.portfolio_for(grade)));
}

}  // namespace gpulab
