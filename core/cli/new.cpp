#include "cli/commands.hpp"
#include "course/authoring/new_lab.hpp"

namespace gpulab {
namespace {

struct NewOptions {
  std::string name, folder;
};

int new_lab(const NewOptions& options) {
  const std::string folder = options.folder.empty() ? options.name : options.folder;
  const Strings files = write_new_lab(options.name, folder);
  print_result(printable(fmt::format("Written to {}: {}\n", folder, join(files))) +
               "It is a whole lab, for SAXPY; change it into yours. `gpulab validate FOLDER` "
               "builds and proves it.\n");
  return all_well;
}

}  // namespace

void add_new(CommandLine& line) {
  auto [command, options] = line.add("new", "Make the source folder of a new lab", new_lab);
  command.add_option("name", options.name, "The lab's name")->required();
  command.add_option("folder", options.folder, "Where to put it (default: the name)");
}

}  // namespace gpulab
