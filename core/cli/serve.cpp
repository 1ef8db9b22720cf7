// `serve`, and `keys`, which writes the lines that start it.
#include "remote/server/serve.hpp"

#include <unistd.h>

#include "base/error.hpp"
#include "base/places.hpp"
#include "cli/commands.hpp"
#include "remote/server/class_keys.hpp"

namespace gpulab {
namespace {

struct KeysArguments {
  std::string roster, encoding;
  remote::Limits limits;
};

void add_class_limits(CLI::App& command, remote::Limits& limits) {
  command.add_option("--seconds", limits.seconds, "The longest that a job may take (default: 300)")
      ->check(CLI::Range(1.0, 1e6));
  command.add_option("--size", limits.megabytes, "The most MB that a job may send (default: 20)")
      ->check(CLI::Range(0.001, 2000.0));
  command.add_option("--memory", limits.gigabytes, "The most GB that a job may use (default: 8)")
      ->check(CLI::Range(0.5, 1e6));
  command.add_option("--jobs", limits.jobs, "The most jobs of one key at a time (default: 1)")
      ->check(CLI::Range(1, 1000));
}

int serve(const remote::Terms& given) {
  if (isatty(STDIN_FILENO) != 0)
    throw Error("`gpulab serve` is the far end of --host, and is not for a terminal");
  remote::Terms terms = given;
  // sshd's variable starts with the address that the connection comes from.
  const std::string connection = environment("SSH_CONNECTION").value_or("");
  if (terms.key.empty()) terms.key = connection.substr(0, connection.find(' '));
  remote::serve(terms);
  return all_well;
}

int keys(const KeysArguments& arguments) {
  print_result(remote::authorized_keys_for(arguments.roster, arguments.encoding, arguments.limits,
                                           print_message));
  return all_well;
}

}  // namespace

void add_serve(CommandLine& line) {
  auto [command, terms] = line.add("serve", "Be the far end of --host (ssh runs this)", serve);
  command.add_option("--key", terms.key, "Whose jobs these are (default: their address's)");
  add_class_limits(command, terms.limits);
  command
      .add_flag("--own-account", terms.is_own_account,
                "With no sandbox and no limits. Never in a forced command.")
      ->excludes("--key", "--seconds", "--size", "--memory", "--jobs");
}

void add_keys(CommandLine& line) {
  auto [command, arguments] = line.add(
      "keys", "Print the lines of authorized_keys that open this machine to a class", keys);
  command
      .add_option("roster", arguments.roster,
                  "A CSV file with a column of public keys, or a folder of STUDENT.pub")
      ->required();
  command.add_option("--encoding", arguments.encoding, "The CSV file's, if it is not Unicode");
  add_class_limits(command, arguments.limits);
}

}  // namespace gpulab
