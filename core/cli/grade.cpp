#include "base/interrupt.hpp"
#include "cli/cluster_flags.hpp"
#include "course/grading/class_files.hpp"
#include "course/grading/gradescope.hpp"
#include "course/grading/sandbox.hpp"
#include "course/open_lab.hpp"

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

void grade_here(const Class& graded, Part part, const GradeArguments& arguments) {
  const double memory_bytes = 1e9 * arguments.gigabytes;
  const std::vector<fs::path> named = {arguments.lab, arguments.submissions, arguments.output,
                                       arguments.sheet};
  const Confine confine = make_sandbox({.bubblewrap = !arguments.no_sandbox,
                                        .user = arguments.user,
                                        .memory_bytes = memory_bytes,
                                        .secrets = grading_secrets(*graded.lab, named)});
  const auto share = share_of(graded, [&](std::size_t index) { return part.takes(index); });
  const int jobs = arguments.jobs > 0 ? arguments.jobs : jobs_that_fit(memory_bytes);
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
  Strings command = {"grade",
                     graded.lab->file,
                     fs::absolute(arguments.submissions),
                     "--output=" + fs::absolute(arguments.output).string(),
                     "--tasks=" + join(names_of(graded.tasks), ","),
                     fmt::format("--memory={}", arguments.gigabytes),
                     fmt::format("--jobs={}", arguments.jobs)};
  if (arguments.no_sandbox) command.emplace_back("--no-sandbox");
  if (!arguments.user.empty()) command.push_back("--as-user=" + arguments.user);
  const std::size_t count = std::min(arguments.cluster.parts, graded.submissions.size());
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
  GradeFilesOptions options{.out_of = arguments.out_of,
                            .results_json = arguments.results_json,
                            .on_summary_table = print_table,
                            .warn = print_message};
  if (!arguments.sheet.empty()) options.sheet.emplace(arguments.sheet, arguments.column, lab.name);
  return options;
}

int grade(const GradeArguments& arguments) {
  const LabPointer lab = open_lab(arguments.lab, print_message);
  const std::vector<Task> tasks = chosen_tasks(lab, arguments.tasks);
  if (arguments.gradescope) {
    write_archive(arguments.output, autograder_of(*lab, tasks));
    print_message(
        fmt::format("Written to {}. Upload it as the assignment's autograder.", arguments.output));
    return all_well;
  }
  if (arguments.submissions.empty())
    throw Error("name the submissions: a folder, or the zip from Canvas or Moodle");
  const bool whole = arguments.cluster.part.empty();
  const Part part = whole ? Part() : parse_part(arguments.cluster.part);
  const GradeFilesOptions files = files_wanted(arguments, *lab);
  const Submissions submissions(arguments.submissions, arguments.output);
  if (!arguments.results_json.empty() && submissions.all().size() > 1)
    throw Error("--results-json is for one student, and there are {}", submissions.all().size());
  const fs::path folder = arguments.output;
  const WriteLock lock(folder / (whole ? "grades.csv" : fmt::format("part-{}", part.number)));
  const Gradebook book(folder, lab->name, arguments.seed);
  const Grader grader(lab, tasks, book, probe_machine());
  const Class graded{
      .lab = lab, .tasks = tasks, .submissions = submissions.all(), .book = book, .grader = grader};
  if (whole) marks_of(graded, ignore_warning);  // a slip there should not wait for the whole class
  bool none_lost = true;
  if (arguments.cluster.slurm) {
    none_lost = grade_on_slurm(graded, arguments);
  } else {
    grade_here(graded, part, arguments);
  }
  if (whole) {
    const Strings written = write_grade_files(graded, files);
    print_message(fmt::format("Written to {}: {}. Your own marks go in marks.csv.", folder.string(),
                              join(written)));
  }
  return none_lost ? all_well : something_wrong;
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
  command
      .add_option("--memory", arguments.gigabytes, "The GB that a submission may take (default: 2)")
      ->check(CLI::Range(0.25, 1e4));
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
