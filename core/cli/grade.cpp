#include "base/interrupt.hpp"
#include "cli/cluster_flags.hpp"
#include "course/encoding.hpp"
#include "course/grading/class_files.hpp"
#include "course/grading/gradescope.hpp"
#include "course/grading/judging/sandbox.hpp"
#include "course/open_lab.hpp"

namespace gpulab {
namespace {

struct GradeArguments {
  std::string lab, submissions, output, sheet, column, results_json, user, naming, encoding,
      explain;
  Strings tasks, again;
  std::optional<std::uint64_t> seed;
  std::optional<double> out_of, gigabytes;
  int jobs = 0;
  bool no_sandbox = false, gradescope = false;
  ClusterFlags cluster;
};

Confine sandbox_for(const Class& graded, const GradeArguments& arguments) {
  const std::vector<fs::path> named = {arguments.lab, arguments.submissions, arguments.output,
                                       arguments.sheet};
  return make_sandbox({.bubblewrap = !arguments.no_sandbox,
                       .user = arguments.user,
                       .memory_bytes = graded.book.memory_bytes(),
                       .secrets = grading_secrets(*graded.lab, named)});
}

// The arguments with which this class is found and judged the same way, from any folder.
Strings same_grading(const GradeArguments& arguments, const Lab& lab) {
  const auto whole_path = [](const fs::path& path) {
    return fs::absolute(path).lexically_normal().string();
  };
  Strings words = {"grade", whole_path(lab.file), whole_path(arguments.submissions),
                   "--output=" + whole_path(arguments.output)};
  for (const auto& [flag, value] : {std::pair{"--tasks=", join(arguments.tasks, ",")},
                                    {"--naming=", arguments.naming},
                                    {"--encoding=", arguments.encoding},
                                    {"--as-user=", arguments.user}}) {
    if (!value.empty()) words.push_back(flag + value);
  }
  if (arguments.no_sandbox) words.emplace_back("--no-sandbox");
  return words;
}

void grade_here(const Class& graded, Part part, const GradeArguments& arguments) {
  const Confine confine = sandbox_for(graded, arguments);
  const auto share = share_of(graded, [&](std::size_t index) { return part.takes(index); });
  const int jobs = arguments.jobs > 0 ? arguments.jobs : jobs_that_fit(graded.book.memory_bytes());
  std::size_t changed = 0;
  try {
    ProgressLine line;
    Stopwatch clock;
    const auto show = [&](std::size_t done, std::size_t total, const std::string& label) {
      const double seconds_left =
          clock.seconds() * static_cast<double>(total - done) / static_cast<double>(done);
      line.show(done - 1, total, label, seconds_left);
      if (done == total) clock = {};  // the checks have ended, and the timing starts
    };
    changed = graded.grader.grade(share, confine, jobs, show);
  } catch (const Interrupted&) {
    print_message("Interrupted. What was graded is kept; the same command does the rest.");
    throw;
  }
  print_message(fmt::format("{} graded, {} unchanged.", changed, share.size() - changed));
}

// False if a job was lost.
bool grade_on_slurm(const Class& graded, const GradeArguments& arguments) {
  Strings command = same_grading(arguments, *graded.lab);
  command.push_back(fmt::format("--jobs={}", arguments.jobs));
  const std::size_t count = std::min(arguments.cluster.parts, graded.submissions.all.size());
  const JobArray jobs = gpulab_jobs(command, parts_worth_running(graded, count), count,
                                    graded.book.folder() / "slurm");
  const LostText lost_text = run_on_slurm(arguments.cluster, jobs);
  const auto lost = ungraded_by_part(graded, count);
  for (const auto& [number, students] : lost)
    print_message(fmt::format("{}\n  Not graded: {}", lost_text(number), join(students)));
  if (!lost.empty()) print_message("The same command grades the rest.");
  return lost.empty();
}

// This reads the sheet, so that a fault in it is known before anything is graded.
GradeFilesOptions files_wanted(const GradeArguments& arguments, const Lab& lab) {
  const auto print_table = [](const Table& table) {
    print_result(render(table, TableFormat::text) + '\n');
  };
  GradeFilesOptions options{.encoding = arguments.encoding,
                            .results_json = arguments.results_json,
                            .command = {"gpulab"},
                            .on_summary_table = print_table,
                            .warn = print_message};
  append(options.command, same_grading(arguments, lab));
  if (!arguments.sheet.empty())
    options.sheet.emplace(
        arguments.sheet,
        SheetOptions{
            .column = arguments.column, .out_of = arguments.out_of, .encoding = arguments.encoding},
        lab.name);
  return options;
}

int grade_whole_class(const Class& graded, Roster& roster, const GradeFilesOptions& files,
                      const GradeArguments& arguments) {
  print_message(graded.submissions.description());
  // A slip in the marks should not wait for the whole class. They are read again afterwards.
  register_of(graded, roster, files, ignore_warning);
  std::vector<const Submission*> again;
  again.reserve(arguments.again.size());
  for (const auto& who : arguments.again)
    again.push_back(&submission_called(who, graded.submissions, roster));
  for (const Submission* submission : again) graded.book.forget(*submission);
  bool none_lost = true;
  if (arguments.cluster.slurm) {
    none_lost = grade_on_slurm(graded, arguments);
  } else {
    grade_here(graded, Part(), arguments);
  }
  const Strings written = write_grade_files(graded, roster, files);
  print_message(fmt::format(
      "Written to {}: {}. Your own marks go in marks.csv, and the course's rules in rules.yaml.",
      arguments.output, join(written)));
  return none_lost ? all_well : something_wrong;
}

int grade_submissions(const LabPointer& lab, const std::vector<Task>& tasks,
                      const GradeArguments& arguments) {
  const fs::path folder = arguments.output;
  const bool is_part = !arguments.cluster.part.empty(), explains = !arguments.explain.empty();
  const Part part = is_part ? parse_part(arguments.cluster.part) : Part();
  if (explains && !fs::exists(folder / "grading.json"))
    throw Error("{} holds no grades to explain", folder.string());
  if (!arguments.encoding.empty())
    recoded("", arguments.encoding, "UTF-8");  // throws, if it is none
  const GradeFilesOptions files = files_wanted(arguments, *lab);
  const Assignment assignment = assignment_of(lab, tasks);
  Submissions submissions(
      arguments.submissions,
      {.naming = naming_called(arguments.naming),
       .encoding = arguments.encoding,
       .task_files = assignment.task_files,
       .skipped = {folder, arguments.sheet, arguments.lab, lab->file, lab->folder()}});
  if (!arguments.results_json.empty() && submissions.all.size() > 1)
    throw Error("--results-json is for one student, and there are {}", submissions.all.size());

  std::optional<WriteLock> lock;
  if (!explains)
    lock.emplace(folder / (is_part ? fmt::format("part-{}", part.number) : "grades.csv"));
  const auto memory_bytes =
      arguments.gigabytes ? std::optional(1e9 * *arguments.gigabytes) : std::nullopt;
  const Gradebook book(folder, lab->name, {.seed = arguments.seed, .memory_bytes = memory_bytes});
  const Grader grader(lab, assignment, book, probe_machine(), !arguments.no_sandbox);
  const Class graded{
      .lab = lab, .tasks = tasks, .submissions = submissions, .book = book, .grader = grader};
  if (is_part) {
    grade_here(graded, part, arguments);
    return all_well;
  }
  Roster roster(folder);
  roster.enrol(submissions.all, submissions.naming);
  if (!explains) return grade_whole_class(graded, roster, files, arguments);
  print_result(grader.explain(submission_called(arguments.explain, submissions, roster),
                              sandbox_for(graded, arguments)));
  return all_well;
}

int grade(const GradeArguments& arguments) {
  const LabPointer lab = open_lab(arguments.lab, print_message);
  const std::vector<Task> tasks = chosen_tasks(lab, arguments.tasks);
  if (arguments.gradescope) {
    write_archive(arguments.output, autograder_of(lab, tasks));
    print_message(
        fmt::format("Written to {}. Upload it as the assignment's autograder.", arguments.output));
    return all_well;
  }
  if (arguments.submissions.empty())
    throw Error("name the submissions: a folder, or the zip from Canvas or Moodle");
  return grade_submissions(lab, tasks, arguments);
}

}  // namespace

void add_grade(CommandLine& line) {
  auto [command, arguments] = line.add("grade", "Grade a class", grade);
  command.add_option("lab", arguments.lab, "A lab's name, or its folder")->required();
  CLI::Option* submissions =
      command.add_option("submissions", arguments.submissions,
                         "A folder with one for each student, or the zip from Canvas or Moodle");
  command
      .add_option("-o,--output", arguments.output,
                  "The folder for the grades; naming it again regrades what has changed")
      ->required();
  command.add_option("--tasks", arguments.tasks, "Only these tasks")
      ->delimiter(',')
      ->allow_extra_args(false);
  command
      .add_option("--naming", arguments.naming,
                  "How the submissions are named, if that cannot be told")
      ->check(CLI::IsMember({"plain", "canvas", "canvas-anonymous", "moodle"}));
  command.add_option("--encoding", arguments.encoding,
                     "Of the sheets and names that are not UTF-8 or UTF-16, such as CP1252 or GBK");
  CLI::Option* again =
      command
          .add_option("--again", arguments.again,
                      "Check and time this student anew, though nothing has changed")
          ->allow_extra_args(false);
  CLI::Option* seed =
      command.add_option("--seed", arguments.seed,
                         "Of the inputs (default: a fresh one, which the folder then keeps)");
  CLI::Option* sheet = command.add_option(
      "--sheet", arguments.sheet, "Your CSV export from Canvas or Moodle, to fill in a copy of");
  command.add_option("--column", arguments.column, "The sheet's column for the scores")
      ->needs(sheet);
  command.add_option("--out-of", arguments.out_of, "Scale the sheet's scores to this maximum")
      ->needs(sheet)
      ->check(CLI::Range(0.01, 1e6));
  command
      .add_option("-j,--jobs", arguments.jobs,
                  "Submissions to check at once (default: by the cores and the memory)")
      ->check(CLI::Range(0, 1024));
  CLI::Option* memory =
      command
          .add_option("--memory", arguments.gigabytes,
                      "The GB that a submission may take (default: 2, or what the folder has kept)")
          ->check(CLI::Range(0.25, 1e4));
  command
      .add_option("--explain", arguments.explain,
                  "Only check this student, and print all that is found, in hidden cases too")
      ->excludes(again, seed, memory);
  CLI::Option* bare =
      command.add_flag("--no-sandbox", arguments.no_sandbox,
                       "Without bubblewrap: submissions can then read and change your files");
  command
      .add_option("--as-user", arguments.user,
                  "As root with no sandbox, run submissions as this user")
      ->needs(bare);
  command
      .add_flag("--gradescope", arguments.gradescope,
                "Write a Gradescope autograder to the zip that -o names")
      ->excludes(submissions);
  command.add_option("--results-json", arguments.results_json,
                     "Write one student's grade to this file, as Gradescope reads it");
  add_cluster_flags(command, arguments.cluster);
}

}  // namespace gpulab
