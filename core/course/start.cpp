#include "course/start.hpp"

#include "base/error.hpp"
#include "base/places.hpp"
#include "base/process.hpp"
#include "config/lab_file.hpp"
#include "config/workspace_config.hpp"
#include "config/yaml.hpp"
#include "course/archive.hpp"
#include "toolchain/compilers.hpp"

namespace gpulab {
namespace {

// The lab's own config, with the student's files added.
std::string run_config(const Lab& lab, const std::vector<Task>& tasks) {
  const fs::path own = lab.folder() / "config.yaml";
  std::string text =
      fs::exists(own) ? trim(read_file(own)) + '\n' : fmt::format("lab: {}\n", lab.name);
  const Yaml config = parse_yaml({own, text});
  const LabPointer by_name = Catalog(ignore_warning).try_find(lab.name);
  if (!config.find("plugin") && !(by_name && fs::equivalent(by_name->file, lab.file)))
    text += fmt::format("plugin: {}\n", dump(fs::canonical(lab.file)));
  if (config.find("sources")) return text;
  text += "sources:  # your files. To time an earlier version too: - {file: FILE, task: TASK}\n";
  for (const auto& task : tasks) text += fmt::format("  - {}\n", task.file_name());
  return text;
}

// A heading for each item of the handout's list of questions.
std::string notes_for(const std::string& handout) {
  Strings questions;
  bool asking = false, in_item = false;
  for (const auto& line : lines_of(handout)) {
    const std::size_t mark = line.find_first_not_of("0123456789");
    const bool starts_item =
        line.starts_with("- ") || (mark > 0 && mark < line.size() && line[mark] == '.');
    if (line.starts_with('#'))
      asking =
          mentions(lower(line), "question") || mentions(line, "问题") || mentions(line, "思考");
    in_item = asking && (starts_item || (in_item && line.starts_with(' ')));
    if (in_item && starts_item) questions.push_back(trim(line.substr(mark + 1)));
    if (in_item && !starts_item) questions.back() += ' ' + trim(line);
  }
  std::string text =
      "<!-- Write in Markdown, below each question. `gpulab report` puts this file in your report. "
      "-->\n";
  for (const auto& question : questions) text += fmt::format("\n**{}**\n\n\n", question);
  return text;
}

// For clangd, and for VS Code without the toolkit, the emulator's headers declare CUDA.
void add_editor_files(Contents& files) {
  const std::string sdk = install_prefix() / "include";
  const std::string cuda =
      cuda_compiler() ? cuda_folder() / "include" : fs::path(sdk) / "gpulab/emulator";
  const Strings for_cuda = {"-xcuda",
                            "--cuda-host-only",
                            "-nocudalib",
                            "-nocudainc",
                            "-I" + sdk + "/gpulab/emulator",
                            "-include",
                            "gpulab/internal/editor.hpp"};
  Strings common = {"-std=c++20", "-I" + sdk, "-include", "gpulab/variant.hpp"};
  // GCC's omp.h and openacc.h, with the one attribute in them that clang lacks.
  if (host_compiler())
    append(common, {"-idirafter",
                    trim(run_command({{host_compiler().path, "-print-file-name=include"}}).output),
                    "-D__malloc__(x)=__malloc__"});
  files[".clangd"] = fmt::format(
      "If:\n  PathMatch: .*\\.cuh?\nCompileFlags:\n  Add: {}\n---\nCompileFlags:\n  Add: {}\n",
      dump(for_cuda), dump(common));
  const Json settings = {{"name", "Linux"},
                         {"cppStandard", "c++20"},
                         {"includePath", {sdk, cuda}},
                         {"forcedInclude", {sdk + "/gpulab/variant.hpp"}}};
  files[".vscode/c_cpp_properties.json"] =
      dump({{"version", 4}, {"configurations", Json::array({settings})}}, 2) + '\n';
}

void require_no_other_lab(const Lab& lab, const fs::path& folder) {
  if (fs::exists(folder / "lab.yaml"))
    throw Error("{} holds a lab itself. Name another folder for the workspace.", folder.string());
  if (!is_workspace(folder)) return;
  const Yaml config = read_yaml(workspace_config(folder));
  if (const Yaml* other = config.find("lab"); other && !same_name(other->text, lab.name)) {
    throw Error("{} is a workspace for {}. Name another folder for {}.", folder.string(),
                other->text, lab.name);
  }
}

}  // namespace

Started start_workspace(const LabPointer& lab, const fs::path& folder) {
  const std::vector<Task> tasks = require_lab_file(lab).tasks;
  require_no_other_lab(*lab, folder);
  Contents files = {{"run.yaml", run_config(*lab, tasks)}};
  for (const auto& task : tasks)
    files[task.file_name()] = fmt::format("{} {{\n}}\n", lab->signature.text);
  for (const auto& [part, prefix] : {std::pair{"starters", ""}, {"data", "data/"}}) {
    for (const auto& file : list_folder(lab->folder() / part)) {
      if (fs::is_regular_file(file)) files[prefix + file.filename().string()] = read_file(file);
    }
  }
  const fs::path handout = lab->folder() / "handout.md";
  if (fs::exists(handout)) files["handout.md"] = read_file(handout);
  files["notes.md"] = notes_for(fs::exists(handout) ? files["handout.md"] : "");
  add_editor_files(files);
  Started started;
  for (const auto& [name, text] : files) {
    const bool is_new = write_new_file(folder / name, text);
    Strings& names = is_new ? started.written : started.kept;
    names.push_back(name);
  }
  return started;
}

}  // namespace gpulab
