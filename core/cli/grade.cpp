#include "base/interrupt.hpp"
#include "base/parallel.hpp"
#include "base/places.hpp"
#include "cli/cluster_flags.hpp"
#include "config/numbers.hpp"
#include "course/grading/class_tables.hpp"
#include "course/grading/course_sheet.hpp"
#include "course/grading/grader.hpp"
#include "course/grading/gradescope.hpp"
#include "course/grading/sandbox.hpp"
#include "course/open_lab.hpp"
#include "course/workspace.hpp"

namespace gpulab {
namespace {

struct GradeArguments {
  std::string lab, submissions, output, sheet, column, results_json, user;
  Strings tasks;
  std::optional<std::uint64_t> seed;
  std::optional<double> out_of;
  double gigabytes = 2;
  int jobs = 0;
  bool no_sandbox = false, gradescope = false;
  ClusterFlags cluster;
};

struct Class {
  const GradeArguments& arguments;
  LabPointer lab;
  std::vector<Task> tasks;
  const std::vector<Submission>& submissions;
  const Gradebook& book;
  const Grader& grader;
};

std::vector<Task> chosen_tasks(const LabPointer& lab, const Strings& names) {
  const Workspace all{{}, lab, require_lab_file(lab).tasks};
  Strings chosen;
  for (const auto& name : names) chosen.push_back(all.task_named(name).name);
  std::vector<Task> tasks = all.tasks;
  std::erase_if(tasks,
                [&](const Task& task) { return !chosen.empty() && !has(chosen, task.name); });
  return tasks;
}

void grade_here(const Class& c, Part part) {
  const GradeArguments& a = c.arguments;
  const Confine confine =
      make_sandbox({!a.no_sandbox,
                    a.user,
                    1e9 * a.gigabytes,
                    {c.lab->file, c.lab->folder(), a.lab, install_prefix() / "lib/gpulab",
                     a.submissions, a.output, a.sheet}});
  std::vector<const Submission*> share;
  for (std::size_t s = 0; s < c.submissions.size(); ++s) {
    if (part.takes(s)) share.push_back(&c.submissions[s]);
  }
  const int jobs =
      a.jobs > 0 ? a.jobs
                 : std::clamp(static_cast<int>(available_memory_bytes() / (1e9 * a.gigabytes)), 1,
                              std::min(16, usable_cores()));
  std::size_t changed = 0;
  try {
    ProgressLine line;
    Stopwatch clock;
    changed = c.grader.grade(
        share, confine, jobs, [&](std::size_t done, std::size_t total, const std::string& label) {
          line.show(
              done - 1, total, label,
              clock.seconds() * static_cast<double>(total - done) / static_cast<double>(done));
          if (done == total) clock = {};
        });
  } catch (const Interrupted&) {
    print_message("Interrupted. What was graded is kept; the same command does the rest.");
    throw;
  }
  print_message(fmt::format("{} graded, {} unchanged.", changed, share.size() - changed));
}

// False if a job was lost.
bool grade_on_slurm(const Class& c) {
  const GradeArguments& a = c.arguments;
  Strings command = {"grade",
                     c.lab->file,
                     fs::absolute(a.submissions),
                     "--output=" + fs::absolute(a.output).string(),
                     "--tasks=" + join(names_of(c.tasks), ","),
                     fmt::format("--memory={}", a.gigabytes),
                     fmt::format("--jobs={}", a.jobs)};
  if (a.no_sandbox) command.emplace_back("--no-sandbox");
  if (!a.user.empty()) command.push_back("--as-user=" + a.user);
  const std::size_t count = std::min(a.cluster.parts, c.submissions.size());
  std::vector<std::size_t> numbers;
  for (std::size_t s = 0; s < c.submissions.size(); ++s) {
    if (c.grader.could_improve(c.grader.current_record(c.submissions[s])))
      add_once(numbers, s % count + 1);
  }
  const auto lost_text =
      run_on_slurm(a.cluster, command, numbers, count, c.book.folder() / "slurm");
  std::map<std::size_t, Strings> lost;
  for (std::size_t s = 0; s < c.submissions.size(); ++s) {
    if (!c.grader.is_whole(c.grader.current_record(c.submissions[s])))
      lost[s % count + 1].push_back(c.submissions[s].student);
  }
  for (const auto& [number, students] : lost)
    print_message(fmt::format("{}\n  Not graded: {}", lost_text(number), join(students)));
  if (!lost.empty()) print_message("The same command grades the rest.");
  return lost.empty();
}

std::map<std::string, Marks> marks_of(const Class& c, const Warn& warn) {
  Strings students;
  for (const auto& submission : c.submissions) students.push_back(submission.student);
  return read_marks(c.book.folder() / "marks.csv", students, part_names(read_lab_file(c.lab).tasks),
                    warn);
}

void write_grades(const Class& c, const std::optional<CourseSheet>& sheet) {
  const fs::path& folder = c.book.folder();
  const std::map<std::string, Marks> marks = marks_of(c, print_message);
  std::vector<Grade> grades;
  for (const auto& submission : c.submissions) {
    const StudentRecord record = c.grader.current_record(submission);
    const Marks& own = marks.at(submission.student);
    const Grade& grade = grades.emplace_back(grade_of(submission, c.tasks, record, own));
    write_file(folder / "feedback" / (grade.student + ".txt"),
               feedback_text(c.lab->name, grade, record, own));
    if (!c.arguments.results_json.empty())
      write_file(c.arguments.results_json, gradescope_results(grade, record));
  }
  write_file(folder / "grades.csv", grades_csv(grades));
  std::string summary;
  for (const auto& table : class_summary(c.lab->name, grades)) {
    summary += render(table, TableFormat::markdown) + '\n';
    print_result(render(table, TableFormat::text) + '\n');
  }
  const Table problems = problems_table(grades);
  write_file(folder / "summary.md",
             summary + (problems.rows.empty() ? "" : render(problems, TableFormat::markdown)));
  Strings written = {"grades.csv", "summary.md", "feedback/"};
  if (sheet) {
    written.push_back(fs::path(c.arguments.sheet).stem().string() + "-filled.csv");
    write_file(folder / written.back(), sheet->filled(grades, c.arguments.out_of, print_message));
  }
  Strings gone = c.book.students();
  std::erase_if(gone, [&](const std::string& student) { return marks.contains(student); });
  if (!gone.empty())
    print_message("Graded earlier, but not among these submissions, so left out: " + join(gone));
  print_message(fmt::format("Written to {}: {}. Your own marks go in marks.csv.", folder.string(),
                            join(written)));
}

int grade(const GradeArguments& a) {
  const LabPointer lab = open_lab(a.lab, print_message);
  const std::vector<Task> tasks = chosen_tasks(lab, a.tasks);
  if (a.gradescope) {
    write_archive(a.output, autograder_of(*lab, tasks));
    print_message(
        fmt::format("Written to {}. Upload it as the assignment's autograder.", a.output));
    return all_well;
  }
  if (a.submissions.empty())
    throw Error("name the submissions: a folder, or the zip from Canvas or Moodle");
  const Part part = a.cluster.part.empty() ? Part() : parse_part(a.cluster.part);
  const auto sheet = a.sheet.empty()
                         ? std::nullopt
                         : std::optional<CourseSheet>(std::in_place, a.sheet, a.column, lab->name);
  const Submissions submissions(a.submissions, a.output);
  if (!a.results_json.empty() && submissions.all().size() > 1)
    throw Error("--results-json is for one student, and there are {}", submissions.all().size());
  const WriteLock lock(fs::path(a.output) / (a.cluster.part.empty()
                                                 ? "grades.csv"
                                                 : fmt::format("part-{}", part.number)));
  const Gradebook book(a.output, lab->name, a.seed);
  const Grader grader(lab, tasks, book, probe_machine());
  const Class c{a, lab, tasks, submissions.all(), book, grader};
  if (a.cluster.part.empty())
    marks_of(c, ignore_warning);  // a slip there should not wait for the whole class
  const bool is_whole = !a.cluster.slurm || grade_on_slurm(c);
  if (!a.cluster.slurm) grade_here(c, part);
  if (a.cluster.part.empty()) write_grades(c, sheet);
  return is_whole ? all_well : something_wrong;
}

}  // namespace

void add_grade(CommandLine& line) {
  auto [command, a] = line.add("grade", "Grade a class", grade);
  command.add_option("lab", a.lab, "A lab's name, or its folder")->required();
  CLI::Option* submissions =
      command.add_option("submissions", a.submissions,
                         "A folder with one for each student, or the zip from Canvas or Moodle");
  command
      .add_option("-o,--output", a.output,
                  "The folder for the grades; naming it again regrades what has changed")
      ->required();
  command.add_option("--tasks", a.tasks, "Only these tasks")
      ->delimiter(',')
      ->allow_extra_args(false);
  command.add_option("--seed", a.seed,
                     "Of the inputs (default: a fresh one, which the folder then keeps)");
  CLI::Option* sheet = command.add_option(
      "--sheet", a.sheet, "Your CSV export from Canvas or Moodle, to fill in a copy of");
  command.add_option("--column", a.column, "The sheet's column for the scores")->needs(sheet);
  command.add_option("--out-of", a.out_of, "Scale the sheet's scores to this maximum")
      ->needs(sheet)
      ->check(CLI::Range(0.01, 1e6));
  command
      .add_option("-j,--jobs", a.jobs,
                  "Submissions to check at once (default: by the cores and the memory)")
      ->check(CLI::Range(0, 1024));
  command.add_option("--memory", a.gigabytes, "The GB that a submission may take (default: 2)")
      ->check(CLI::Range(0.25, 1e4));
  CLI::Option* bare =
      command.add_flag("--no-sandbox", a.no_sandbox,
                       "Without bubblewrap: submissions can then read and change your files");
  command.add_option("--as-user", a.user, "As root with no sandbox, run submissions as this user")
      ->needs(bare);
  command
      .add_flag("--gradescope", a.gradescope,
                "Write a Gradescope autograder to the zip that -o names")
      ->excludes(submissions);
  command.add_option("--results-json", a.results_json,
                     "Write one student's grade to this file, as Gradescope reads it");
  add_cluster_flags(command, a.cluster);
}

}  // namespace gpulab
