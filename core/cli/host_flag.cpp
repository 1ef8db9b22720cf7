#include "cli/host_flag.hpp"

#include <unistd.h>

#include "base/places.hpp"
#include "base/translation.hpp"
#include "course/workspace.hpp"

namespace gpulab {

CLI::Option* HostFlag::add_to(CLI::App& command) {
  return command
      .add_option_function<std::string>(
          "--host", [this](const std::string& name) { typed_ = name; },
          msgid("Do it on a machine that your ssh knows; none for this one"))
      ->type_name("NAME");
}

std::optional<remote::Host> HostFlag::choose(const std::string& of_config) const {
  const std::string name = trim(typed_.value_or(environment("GPULAB_HOST").value_or(of_config)));
  if (name.empty() || name == "none") return std::nullopt;
  return remote::Host{.name = name, .warn = print_message};
}

std::optional<remote::Host> HostFlag::choose_in(const fs::path& folder) const {
  const fs::path workspace = workspace_around(folder);
  const bool asks_config = !typed_ && !environment("GPULAB_HOST") && is_workspace(workspace);
  return choose(asks_config ? read_yaml(workspace_config(workspace)).text_at("host") : "");
}

std::function<void(const Progress&)> showing_in_terminal(ProgressLine& line) {
  return [&line](const Progress& progress) {
    if (isatty(STDERR_FILENO) != 0) line.show(progress.done, progress.total, progress.label, {});
  };
}

}  // namespace gpulab
