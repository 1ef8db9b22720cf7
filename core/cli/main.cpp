#include "base/help_text.hpp"
#include "base/interrupt.hpp"
#include "base/text.hpp"
#include "base/translation.hpp"
#include "cli/commands.hpp"
#include "machine/gpu_turn.hpp"

namespace gpulab {
namespace {

int run_program(int argc, char** argv) {
  use_language(users_language());
  if (const auto status = run_under_another_name({argv, argv + argc})) return *status;
  hand_over_if_graphical(argv);
  CLI::App app(msgid("Check, time and chart the labs of a GPU programming course."), "gpulab");
  app.set_version_flag("--version", "gpulab " GPULAB_VERSION);
  app.require_subcommand(0, 1);
  CommandLine line(app);
  for (const auto add :
       {add_doctor, add_list, add_start, add_check, add_profile, add_emulate, add_hint, add_run,
        add_show, add_compare, add_graphical, add_submit, add_new, add_validate, add_release,
        add_grade, add_keys, add_serve, add_build})
    add(line);
  translate_help(app);
  // CLI11 would take a program's arguments for more of its files.
  char** const mark = std::find(argv, argv + argc, std::string_view("--"));
  if (mark != argv + argc && has(Strings{"check", "profile"}, argv[1])) {
    line.passed_on = {mark + 1, argv + argc};
    argc = static_cast<int>(mark - argv);
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return explain_parse_error(app, error);
  }
  if (!line) {
    print_message(app.help());
    return bad_call;
  }
  for (const std::string& complaint : complaints_about_language()) print_message(complaint);
  catch_interrupts();
  listen_to_waits(print_message);
  return line.run_chosen();
}

}  // namespace
}  // namespace gpulab

int main(int argc, char** argv) {
  try {
    return gpulab::run_program(argc, argv);
  } catch (const gpulab::Interrupted&) {
    return gpulab::interrupted;
  } catch (const std::exception& error) {
    gpulab::print_message(error.what());
    return gpulab::bad_call;
  }
}
