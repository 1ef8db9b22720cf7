// The commands that need Qt: chart, report and gui.
#include <CLI/CLI.hpp>
#include <QApplication>
#include <QImageReader>
#include <QLoggingCategory>

#include "base/error.hpp"
#include "base/help_text.hpp"
#include "base/places.hpp"
#include "base/process.hpp"
#include "base/translation.hpp"
#include "config/numbers.hpp"
#include "config/workspace_config.hpp"
#include "data/lanes.hpp"
#include "drawing/export.hpp"
#include "report/report.hpp"
#include "report/template.hpp"
#include "window/main_window.hpp"
#include "window/qt_language.hpp"
#include "work/confinement.hpp"

namespace gpulab {
namespace {

constexpr const char* no_display =
    msgid("There is no display to open a window on. `gpulab chart` and `gpulab report` need none.");

struct Arguments {
  Strings files, at;
  std::string output, metric = "total";
  bool without_check = false;
  ChartRequest chart;
  ReportRequest report;
};

void declare_commands(CLI::App& app, Arguments& arguments) {
  CLI::App& chart = *app.add_subcommand("chart", msgid("Draw one chart: .png, .svg or .pdf"));
  CLI::App& report =
      *app.add_subcommand("report", msgid("Write a lab report: .pdf, .docx, .html or .md"));
  for (CLI::App* command : {&chart, &report}) {
    command->add_option("results", arguments.files,
                        command == &chart ? msgid("Results files, which overlay, a workspace or a "
                                                  "profile (default: the newest run)")
                                          : msgid("Results files, profiles or a workspace "
                                                  "(default: the newest run of each config)"));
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
  report.add_option("--author", arguments.report.student.name,
                    "Your name (default: as the notes have it)");
  report.add_option("--number", arguments.report.student.number, "Your student number");
  report.add_option("--class", arguments.report.student.group, "Your class");
  report.add_option("--notes", arguments.report.notes,
                    "Your notes, in Markdown (default: the workspace's notes.md)");
  report.add_option("--template", arguments.report.form,
                    "en, zh, or a template's file (default: that of your language)");
  report.add_option("--reference-doc", arguments.report.reference_doc,
                    "A .docx whose styles and page a Word report takes");
  report.add_flag("--no-check", arguments.without_check, "Do not check the tasks first");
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

void say(const std::string& message) {
  write_all(STDERR_FILENO, printable(translated(message)) + '\n');
}

void say_which_runs(const Evidence& evidence, const Strings& named) {
  for (const Results& run : evidence.results) {
    if (!has(named, run.file.string())) say(tr("From {file}", {{"file", run.file}}));
  }
}

// By the other program, since this one loads no plugin.
void check_what_changed(const fs::path& workspace, const std::string& language) {
  constexpr double patience_seconds = 1800;
  const Finished done = run_command({.arguments = {install_prefix() / "bin/gpulab", "check",
                                                   fs::absolute(workspace), "--changed", "--json"},
                                     .environment = {{"GPULAB_LANG", language}},
                                     .shared = Shared::input},
                                    patience_seconds);
  constexpr int bad_call = 2;
  if (done.status == bad_call)
    say(translatable("Not every task could be checked: {}", trim(done.output)));
}

void report_on(const Arguments& arguments) {
  const Evidence evidence = evidence_for_report(arguments.files);
  say_which_runs(evidence, arguments.files);
  if (!arguments.without_check && !evidence.workspace.empty() && is_own(evidence.workspace))
    check_what_changed(evidence.workspace, read_template(arguments.report.form).language);
  for (const std::string& remark : write_report(evidence, arguments.report, arguments.output))
    say(remark);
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
  const Evidence evidence = evidence_for_chart(arguments.files);
  say_which_runs(evidence, arguments.files);
  arguments.chart.metric = arguments.metric == "kernel" ? Metric::kernel : Metric::total;
  arguments.chart.at = fixed_settings(arguments.at);
  const Chart chart = evidence.profiles.empty()
                          ? make_chart(evidence.runs(), arguments.chart)
                          : chart_of_profile(evidence, arguments.chart, has_kind);
  save_chart(chart, arguments.output);
  if (!chart.notice.empty()) say(chart.notice);
}

// Qt aborts if it cannot reach the display that the environment names.
void explain_fatal(QtMsgType type, const QMessageLogContext&, const QString& message) {
  say(type == QtFatalMsg ? no_display : message.toStdString());
  if (type == QtFatalMsg) std::_Exit(2);
}

int run_program(int argc, char** argv) {
  use_language(users_language());
  CLI::App app(msgid("The charts, the report and the window of gpulab."), "gpulab");
  app.set_version_flag("--version", "gpulab " GPULAB_VERSION);
  Arguments arguments;
  declare_commands(app, arguments);
  app.add_option("files", arguments.files)->group("");  // as a desktop's launcher passes them
  translate_help(app);
  try {
    app.require_subcommand(0, 1)->parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return explain_parse_error(app, error);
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
    chart.parsed() ? write_chart(arguments, chart.count("--kind") > 0) : report_on(arguments);
    return 0;
  }
  QApplication::setOrganizationName("gpulab");
  QApplication::setApplicationName("gpulab");
  QApplication::setDesktopFileName("gpulab");
  QApplication::setWindowIcon(QIcon::fromTheme("gpulab"));
  if (arguments.files.empty() && is_workspace(".")) arguments.files = {fs::current_path()};
  const QtLanguage qt_language;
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
    gpulab::say(error.what());
    return 2;
  }
}
