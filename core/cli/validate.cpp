#include "course/authoring/validate.hpp"

#include "cli/commands.hpp"
#include "course/open_lab.hpp"

namespace gpulab {
namespace {

struct ValidateOptions {
  std::string lab;
};

const char* verdict_word(Judgement status) {
  if (status == Judgement::skipped) return "skipped";
  return status == Judgement::passed ? "yes" : "NO";
}

int validate(const ValidateOptions& options) {
  const LabPointer lab = open_lab(options.lab, print_message);
  const std::vector<Proof> proofs = validate_lab(lab, probe_machine());
  for (const auto& proof : proofs) {
    const char* verdict = verdict_word(proof.status);
    print_result(
        printable(fmt::format("{:<9}{}\n{}", verdict, proof.claim, indent(proof.detail, 11))));
  }
  if (!Catalog(ignore_warning).try_find(lab->name)) {
    print_message(fmt::format("\nTo use {} by its name, and in the window, add {} to GPULAB_PATH.",
                              lab->name, fs::canonical(lab->file).parent_path().string()));
  }
  const auto any = [&](Judgement status) {
    return std::ranges::any_of(
        proofs, [&](const Proof& proof) { return proof.status == status && proof.is_needed; });
  };
  if (any(Judgement::failed)) return something_wrong;
  return any(Judgement::skipped) ? not_judged : all_well;
}

}  // namespace

void add_validate(CommandLine& line) {
  auto [command, options] = line.add(
      "validate", "Build a lab, and prove that its solutions pass and its mistakes fail", validate);
  command.add_option("lab", options.lab, "A lab's name, or its folder")->required();
}

}  // namespace gpulab
