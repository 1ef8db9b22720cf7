#include "course/authoring/release.hpp"

#include "cli/commands.hpp"
#include "course/open_lab.hpp"

namespace gpulab {
namespace {

struct ReleaseOptions {
  std::string lab, output;
  Strings source, binary, none;
};

Forms forms_chosen(const ReleaseOptions& options) {
  Forms chosen;
  const auto choose = [&](const Strings& names, Form form) {
    for (const auto& name : names) {
      if (chosen.contains(name))
        throw Error("{} is named twice. Give each variant one form.", name);
      chosen[name] = form;
    }
  };
  choose(options.source, Form::source);
  choose(options.binary, Form::binary);
  choose(options.none, Form::none);
  return chosen;
}

const char* heading_of(Form form) {
  if (form == Form::none) return "Left out";
  return form == Form::source ? "As source" : "As binary";
}

int release(const ReleaseOptions& options) {
  const Forms chosen = forms_chosen(options);
  const Bundle bundle = bundle_of(open_lab(options.lab, print_message), chosen, print_message);
  write_archive(options.output, bundle.contents);
  std::map<std::string, Strings> by_form;
  for (const auto& [name, form] : bundle.forms) by_form[heading_of(form)].push_back(name);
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
