#include <map>

#include "cli/commands.hpp"
#include "results/tables.hpp"

namespace gpulab {
namespace {

struct ShowOptions {
  Strings files;
  std::string format = "table", baseline;
};

int show(const ShowOptions& options) {
  std::vector<Results> runs;
  for (const auto& file : options.files) runs.push_back(read_results(file));
  if (options.format == "csv") {
    print_result(render(data_table(runs, options.baseline), TableFormat::csv));
    return all_well;
  }
  const std::map<std::string, TableFormat> formats = {{"table", TableFormat::text},
                                                      {"latex", TableFormat::latex},
                                                      {"markdown", TableFormat::markdown}};
  const TableFormat format = formats.at(options.format);
  Strings tables;
  for (const auto& results : runs) {
    tables.push_back(render(summary_table(results, options.baseline), format) +
                     (format == TableFormat::text ? variant_remarks(results) : ""));
  }
  print_result(join(tables, "\n"));
  return all_well;
}

}  // namespace

void add_show(CommandLine& line) {
  auto [command, options] = line.add("show", "Print results as tables", show);
  command.add_option("results", options.files, "Results files")->required();
  command.add_option("--format", options.format, "The kind of table")
      ->check(CLI::IsMember({"table", "csv", "markdown", "latex"}));
  command.add_option("--baseline", options.baseline, "The variant that speedups are over");
}

}  // namespace gpulab
