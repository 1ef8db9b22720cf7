#include "course/grading/gradescope.hpp"

#include <cmath>

#include "base/places.hpp"
#include "base/process.hpp"
#include "base/regex.hpp"
#include "base/shared_libraries.hpp"
#include "check/collect/figures.hpp"
#include "course/grading/pages/feedback.hpp"
#include "toolchain/module.hpp"

namespace gpulab {
namespace {

void add_tree(const fs::path& from, const fs::path& to, Contents& contents) {
  if (fs::is_regular_file(from)) contents[to] = read_file(from);
  for (const auto& entry : list_folder(from)) add_tree(entry, to / entry.filename(), contents);
}

// Only what the program names itself, and theirs in turn: what a native library needs is native
// too.
void add_libraries(const fs::path& program, Contents& contents) {
  Strings patterns = lines_of(read_file(share_folder() / "data/native-libraries.txt"));
  std::erase_if(patterns, [](const std::string& line) { return !line.starts_with('^'); });
  const std::regex native(join(patterns, "|"));
  const std::string headers = run_command({{"objdump", "-p", program}}).output;
  for (const auto& [name, file] : shared_libraries(program)) {
    if (file.empty() || std::regex_search(name, native) || !mentions(headers, ' ' + name + '\n'))
      continue;
    const std::string path = "gpulab/libexec/gpulab/lib/" + name;
    if (contents.contains(path)) continue;
    contents[path] = read_file(file);
    add_libraries(file, contents);
  }
}

}  // namespace

Contents autograder_of(const LabPointer& loaded, const std::vector<Task>& tasks) {
  const Lab& lab = *loaded;
  Contents contents;
  for (const char* script : {"setup.sh", "run_autograder"})
    add_tree(share_folder() / "data/gradescope" / script, script, contents);
  contents["tasks"] = join(names_of(tasks), ",");
  for (const char* part : {"include/gpulab", "share/gpulab/data/cuda-names.txt"})
    add_tree(install_prefix() / part, fs::path("gpulab") / part, contents);
  const auto add_program = [&](const fs::path& from, const fs::path& to) {
    add_tree(from, to, contents);
    add_libraries(from, contents);
  };
  for (const char* program :
       {"bin/gpulab", "libexec/gpulab/gpulab-worker", "libexec/gpulab/gpulab-warden",
        "libexec/gpulab/gpulab-rewrite", "libexec/gpulab/gpulab-lines",
        "libexec/gpulab/libgpulab-emulator.so"})
    add_program(install_prefix() / program, fs::path("gpulab") / program);
  const fs::path folder = fs::path("lab") / lab.name;
  add_program(lab.file, folder.string() + ".so");
  for (const char* part : {"lab.yaml", "data", "starters"})
    add_tree(lab.folder() / part, folder / part, contents);
  if (std::string figures = reference_figures_text(loaded, tasks); !figures.empty())
    contents[folder / reference_figures_file] = std::move(figures);
  for (const auto& task : tasks) {
    const VariantSpec* against =
        task.speed ? find_named(lab.variants, task.speed->against) : nullptr;
    if (!against || needs_gpu(against->backend)) continue;
    add_program(variant_binary(lab, *against), folder / "modules" / (against->name + ".so"));
    add_tree(variant_binary(lab, *against).replace_extension(".json"),
             folder / "modules" / (against->name + ".json"), contents);
  }
  return contents;
}

std::string gradescope_results(const Grade& grade) {
  Json tests = Json::array(), leaderboard = Json::array();
  for (const auto& part : grade.parts) {
    // What is pending is left out of the maximum, for the instructor to mark by hand.
    const std::string pending =
        part.pending > 0 ? fmt::format("{} points are left for the instructor to judge.\n",
                                       points_text(part.pending))
                         : "";
    Json& test =
        tests.emplace_back(Json{{"name", part.name},
                                {"score", std::round(part.earned * 100) / 100},
                                {"max_score", part.most - part.pending},
                                {"output", pending + printable(part_feedback(part, grade.record))},
                                {"output_format", "text"},
                                {"visibility", "visible"}});
    if (part.status != GradeStatus::pending) test["status"] = name_of(part.status);
    if (!part.is_ranked()) continue;
    const auto rank_by = [&](const std::string& name, double ratio) {
      leaderboard.push_back(
          {{"name", name}, {"value", std::round(ratio * 1000) / 1000}, {"order", "desc"}});
    };
    const SpeedRecord& speed = grade.record.at(part.task).speed;
    rank_by(part.name, speed.ratio);
    for (const auto& size : speed.sizes) {
      if (speed.sizes.size() > 1)
        rank_by(fmt::format("{} at {}", part.name, size.size), size.ratio);
    }
  }
  Json results = {{"tests", tests}, {"leaderboard", leaderboard}};
  if (!grade.file_notes.empty())
    results.update(
        {{"output", printable(join(grade.file_notes, "\n"))}, {"output_format", "text"}});
  return dump(results, 1) + '\n';
}

}  // namespace gpulab
