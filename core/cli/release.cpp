#include "course/authoring/release.hpp"

#include "cli/commands.hpp"
#include "course/open_lab.hpp"

namespace gpulab {
namespace {

struct ReleaseOptions {
  std::string lab, output;
  Strings source, binary, none;
};

int release(const ReleaseOptions& options) {
  Forms chosen;
  for (const auto& [form, names] : {std::pair{"source", &options.source},
                                    {"binary", &options.binary},
                                    {"none", &options.none}}) {
    for (const auto& name : *names) {
      if (!chosen.try_emplace(name, form).second)
        throw Error("{} is named twice. Give each variant one form.", name);
    }
  }
  const Bundle bundle = bundle_of(open_lab(options.lab, print_message), chosen, print_message);
  write_archive(options.output, bundle.contents);
  std::map<std::string, Strings> by_form;
  for (const auto& [name, form] : bundle.forms)
    by_form[form == "none" ? "Left out" : "As " + form].push_back(name);
  for (const auto& [form, names] : by_form)
    print_result(fmt::format("{}: {}\n", form, join(names)));
  print_message("Written to " + options.output);
  return all_well;
}

}  // namespace

void add_release(CommandLine& line) {
  auto [command, options] =
      line.add("release", "Pack a lab for students, without its answers", release);
  command.add_option("lab", options.lab, "A lab's name, or its folder")->required();
  command.add_option("-o,--output", options.output, "A .zip or .tar.gz file")->required();
  command.add_option("--source", options.source, "Variants that go as source")
      ->delimiter(',')
      ->allow_extra_args(false);
  command.add_option("--binary", options.binary, "Variants that go as binaries")
      ->delimiter(',')
      ->allow_extra_args(false);
  command.add_option("--omit", options.none, "Variants that are left out")
      ->delimiter(',')
      ->allow_extra_args(false);
}

}  // namespace gpulab
