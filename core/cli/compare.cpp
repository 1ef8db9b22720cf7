#include "cli/commands.hpp"
#include "results/tables.hpp"

namespace gpulab {
namespace {

struct CompareOptions {
  std::string before, after;
};

int compare(const CompareOptions& options) {
  const Results before = read_results(options.before);
  print_result(render(comparison_table(before, read_results(options.after)), TableFormat::text));
  return all_well;
}

}  // namespace

void add_compare(CommandLine& line) {
  auto [command, options] =
      line.add("compare", "Say what got faster or slower between two runs", compare);
  command.add_option("old", options.before, "The earlier results")->required();
  command.add_option("new", options.after, "The later results")->required();
}

}  // namespace gpulab
