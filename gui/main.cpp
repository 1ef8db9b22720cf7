// The commands that need Qt: chart, report and gui.
#include <CLI/CLI.hpp>
#include <QApplication>
#include <QImageReader>
#include <QLoggingCategory>

#include "base/error.hpp"
#include "base/places.hpp"
#include "config/numbers.hpp"
#include "config/workspace_config.hpp"
#include "data/lanes.hpp"
#include "drawing/export.hpp"
#include "profile/profile_file.hpp"
#include "report/report.hpp"
#include "window/main_window.hpp"

namespace gpulab {
namespace {

constexpr const char* no_display =
    "There is no display to open a window on. `gpulab chart` and `gpulab report` need none.";

struct Arguments {
  Strings files, at;
  std::string output, metric = "total", notes;
  ChartRequest chart;
  ReportRequest report;
};

void declare_commands(CLI::App& app, Arguments& arguments) {
  CLI::App& chart = *app.add_subcommand("chart", "Draw one chart: .png, .svg or .pdf");
  CLI::App& report = *app.add_subcommand("report", "Write a lab report: .pdf, .html or .md");
  for (CLI::App* command : {&chart, &report}) {
    command->add_option(
        "results", arguments.files,
        command == &chart
            ? "Results files, which overlay, a workspace or a profile (default: the newest run)"
            : "Results files, profiles or a workspace (default: the newest run of each config)");
    command->add_option("-o,--output", arguments.output, "The file to write")->required();
    command->add_option("--baseline",
                        command == &chart ? arguments.chart.baseline : arguments.report.baseline,
                        "The variant that speedups are over");
    command->add_option(
        "--title", command == &chart ? arguments.chart.title : arguments.report.title, "The title");
  }
  chart.add_option("--kind", arguments.chart.kind, "The kind of chart")
      ->check(CLI::IsMember(chart_kinds()));
  chart.add_option("--metric", arguments.metric, "The time that lines show")
      ->check(CLI::IsMember({"total", "kernel"}));
  chart.add_option("--variants", arguments.chart.variants, "Only these, with commas between")
      ->delimiter(',')
      ->allow_extra_args(false);
  chart.add_option("--x", arguments.chart.x, "The swept setting along the x axis");
  chart.add_option("--at", arguments.at, "Hold a setting at one value")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
  report.add_option("--author", arguments.report.author, "Your name");
  report.add_option("--notes", arguments.notes,
                    "Your notes, in Markdown (default: the workspace's notes.md)");
  report.add_option("--template", arguments.report.form, "en, zh, or a template's file");
  app.add_subcommand("gui", "Open the window")
      ->add_option("files", arguments.files, "Results files, a profile, a config or a workspace");
}

Json fixed_settings(const Strings& settings) {
  Json fixed = Json::object();
  for (const auto& setting : settings) {
    const std::size_t equals = setting.find('=');
    if (equals == std::string::npos) throw Error("--at {}: write KEY=VALUE, as in n=1e6", setting);
    const std::string value = setting.substr(equals + 1);
    const double number = value.find_first_of("+-.0123456789") == 0 ? parse_real(value) : NAN;
    fixed[setting.substr(0, equals)] = std::isnan(number)             ? Json(value)
                                       : number == std::floor(number) ? Json(parse_integer(value))
                                                                      : Json(number);
  }
  return fixed;
}

// Of a workspace or a folder of results: the newest run of each config, or only the newest of all.
std::vector<Results> runs_in(const fs::path& folder, bool only_one) {
  std::vector<Results> runs =
      newest_runs(fs::exists(folder / "results") ? folder / "results" : folder);
  if (only_one) runs.erase(runs.begin(), runs.end() - 1);
  for (const auto& run : runs)
    write_all(STDERR_FILENO, printable(fmt::format("From {}\n", run.file.string())));
  return runs;
}

struct Evidence {
  std::vector<Results> results;
  Profiles profiles;
  fs::path workspace;  // of the first

  Runs runs() const {
    Runs all;
    for (const Results& run : results) all.push_back(&run);
    return all;
  }
};

void add_folder(const fs::path& folder, bool is_chart, Evidence& evidence) {
  const Profiles profiles = is_chart ? Profiles() : read_saved_profiles(folder);
  append(evidence.profiles, profiles);
  if (profiles.empty() || !list_folder(folder / "results").empty())
    append(evidence.results, runs_in(folder, is_chart));
}

Evidence read_evidence(Strings names, bool is_chart) {
  Evidence evidence;
  if (names.empty()) names = {is_workspace(".") ? "." : "results"};
  for (const fs::path name : names) {
    if (is_profile_file(name)) {
      append(evidence.profiles, read_profiles(name));
    } else if (fs::is_directory(name) || name == "results") {
      add_folder(name, is_chart, evidence);
    } else {
      evidence.results.push_back(read_results(name));
    }
  }
  evidence.workspace = is_workspace(names[0])     ? fs::path(names[0])
                       : evidence.results.empty() ? workspace_of(names[0])
                                                  : workspace_of(evidence.results[0].file);
  return evidence;
}

void write_report(Arguments& arguments) {
  const Evidence evidence = read_evidence(arguments.files, false);
  arguments.report.profiles = evidence.profiles;
  arguments.report.notes =
      arguments.notes.empty() ? notes_in(evidence.workspace) : fs::path(arguments.notes);
  save_document(make_report(evidence.runs(), arguments.report), arguments.output);
}

Chart chart_of_profile(const Evidence& evidence, const ChartRequest& request, bool has_kind) {
  if (evidence.profiles.size() > 1 || !evidence.results.empty() ||
      (has_kind && request.kind != "timeline"))
    throw Error(
        "a profile's one chart is its timeline, and it is drawn alone. The other charts "
        "are of measured results, from `gpulab run`.");
  Chart chart = timeline_of(evidence.profiles[0]);
  if (!request.title.empty()) chart.title = request.title;
  return chart;
}

void write_chart(Arguments& arguments, bool has_kind) {
  const Evidence evidence = read_evidence(arguments.files, true);
  arguments.chart.metric = arguments.metric == "kernel" ? Metric::kernel : Metric::total;
  arguments.chart.at = fixed_settings(arguments.at);
  const Chart chart = evidence.profiles.empty()
                          ? make_chart(evidence.runs(), arguments.chart)
                          : chart_of_profile(evidence, arguments.chart, has_kind);
  save_chart(chart, arguments.output);
  if (!chart.notice.empty()) fmt::print(stderr, "{}\n", chart.notice);
}

// Qt aborts if it cannot reach the display that the environment names.
void explain_fatal(QtMsgType type, const QMessageLogContext&, const QString& message) {
  fmt::print(stderr, "{}\n", type == QtFatalMsg ? no_display : message.toStdString());
  if (type == QtFatalMsg) std::_Exit(2);
}

int run_program(int argc, char** argv) {
  CLI::App app("The charts, the report and the window of gpulab.", "gpulab");
  app.set_version_flag("--version", "gpulab " GPULAB_VERSION);
  Arguments arguments;
  declare_commands(app, arguments);
  app.add_option("files", arguments.files)->group("");  // as a desktop's launcher passes them
  try {
    app.require_subcommand(0, 1)->parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  const bool to_file = app.got_subcommand("chart") || app.got_subcommand("report");
  if (to_file) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qputenv("QT_QPA_PLATFORMTHEME", "none");  // a desktop's theme may want a display too
  } else if (!environment("DISPLAY") && !environment("WAYLAND_DISPLAY") &&
             !environment("QT_QPA_PLATFORM")) {
    throw Error("{}", no_display);
  }
  int only_the_name = 1;
  if (!environment("XDG_RUNTIME_DIR"))
    QLoggingCategory::setFilterRules("default.warning=false");  // or Qt complains of that
  qInstallMessageHandler(to_file ? nullptr : explain_fatal);
  const QApplication application(only_the_name, argv);
  qInstallMessageHandler(nullptr);
  QImageReader::setAllocationLimit(2048);
  if (to_file) {
    const CLI::App& chart = *app.get_subcommand("chart");
    chart.parsed() ? write_chart(arguments, chart.count("--kind") > 0) : write_report(arguments);
    return 0;
  }
  QApplication::setOrganizationName("gpulab");
  QApplication::setApplicationName("gpulab");
  QApplication::setDesktopFileName("gpulab");
  QApplication::setWindowIcon(QIcon::fromTheme("gpulab"));
  if (arguments.files.empty() && is_workspace(".")) arguments.files = {fs::current_path()};
  MainWindow window({arguments.files.begin(), arguments.files.end()});
  window.show();
  return QApplication::exec();
}

}  // namespace
}  // namespace gpulab

int main(int argc, char** argv) {
  try {
    return gpulab::run_program(argc, argv);
  } catch (const std::exception& error) {
    gpulab::write_all(STDERR_FILENO, gpulab::printable(error.what()) + '\n');
    return 2;
  }
}
