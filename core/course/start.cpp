#include "course/start.hpp"

#include "base/error.hpp"
#include "base/translation.hpp"
#include "config/lab_file.hpp"
#include "config/workspace_config.hpp"
#include "config/yaml.hpp"
#include "course/comments.hpp"
#include "course/editor_files.hpp"
#include "course/workspace_lab.hpp"
#include "work/confinement.hpp"
#include "work/questions.hpp"

namespace gpulab {
namespace {

// The lab's own config, with the student's files added.
std::string run_config(const Lab& lab, const std::vector<Task>& tasks, const fs::path& plugin) {
  const fs::path own = lab.folder() / "config.yaml";
  std::string text =
      fs::exists(own) ? trim(read_file(own)) + '\n' : fmt::format("lab: {}\n", lab.name);
  const Yaml config = parse_yaml({own, text});
  text = with_plugin(text, plugin);
  if (config.find("sources")) return text;
  text += "sources:  # " + tr("your files. To time an earlier version too:") +
          " - {file: FILE, task: TASK}\n";
  for (const auto& task : tasks) text += fmt::format("  - {}\n", task.file_name());
  return text;
}

// In any of its languages.
bool is_handout_of(const fs::path& lab_folder, const fs::path& file) {
  std::vector<fs::path> handouts = list_folder(lab_folder / "translations");
  handouts.push_back(lab_folder / "handout.md");
  return fs::is_regular_file(file) && std::ranges::any_of(handouts, [&](const fs::path& handout) {
           return fs::is_regular_file(handout) && read_file(handout) == read_file(file);
         });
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

// A relative path that leads somewhere is the student's own choice, unless a bundle takes its
// place.
bool mend_config(const fs::path& folder, const fs::path& plugin) {
  if (!is_workspace(folder)) return false;
  const fs::path file = workspace_config(folder), named = read_yaml(file).text_at("plugin");
  const bool is_sound = !named.empty() && named.is_relative() && fs::exists(folder / named);
  if (named == plugin || (is_sound && plugin.parent_path() != bundle_in_workspace)) return false;
  write_file(file, with_plugin(read_file(file), plugin));
  return true;
}

// The student may have added to it, so it is kept.
bool set_aside_if_stale(const fs::path& settings) {
  if (!fs::is_regular_file(settings) || !names_absent_headers(read_file(settings))) return false;
  fs::rename(settings, settings.string() + ".old");
  return true;
}

// What the lab gives and the student is not meant to write.
bool is_material(const Lab& lab, const std::string& name) {
  return name == "handout.md" || name.starts_with("data/") || lab.headers.contains(name);
}

// For a task that has no starter.
std::string empty_functions(const Lab& lab, const Task& task) {
  Strings functions;
  for (const Signature& signature : lab.interface_of(task).functions) {
    const std::string zero = task.is_in_c ? fmt::format("({}){{0}}", signature.result.type) : "{}";
    functions.push_back(fmt::format("{} {{\n{}}}\n", signature.text,
                                    signature.returns_value() ? "  return " + zero + ";\n" : ""));
  }
  const std::string text = join(functions, "\n");
  return task.is_in_c ? replace_all(text, "std::", "") : text;
}

// That which is still as in the workspace's copy of the bundle, and so may follow a new one.
Strings untouched_material(const Lab& lab, const fs::path& folder) {
  const fs::path earlier = folder / bundle_in_workspace / lab.name;
  Strings names;
  if (is_handout_of(earlier, folder / "handout.md") ||
      is_handout_of(lab.folder(), folder / "handout.md"))
    names.emplace_back("handout.md");
  for (const fs::path& file : list_folder(earlier / "data")) {
    const fs::path name = file.lexically_relative(earlier);
    if (fs::is_regular_file(file) && fs::is_regular_file(folder / name) &&
        read_file(file) == read_file(folder / name))
      names.push_back(name);
  }
  for (const auto& [name, text] : read_lab_headers(earlier)) {
    if (fs::is_regular_file(folder / name) && read_file(folder / name) == text)
      names.push_back(name);
  }
  return names;
}

}  // namespace

Started start_workspace(const LabPointer& lab, const fs::path& folder) {
  const std::vector<Task> tasks = require_lab_file(lab).tasks;
  require_no_other_lab(*lab, folder);
  const Strings untouched = untouched_material(*lab, folder);
  const fs::path plugin = attach_lab(*lab, folder);
  Contents files = {{"run.yaml", run_config(*lab, tasks, plugin)}};
  for (const auto& task : tasks) {
    files[task.file_name()] = empty_functions(*lab, task);
    for (const std::string& name : task.other_sources())
      files.try_emplace(
          name, "// " + tr("This file is built with {file}.", {{"file", task.file_name()}}) + '\n');
  }
  const auto in_language = [&](const std::string& text) { return tr_in_lab(lab->folder(), text); };
  for (const fs::path& file : list_folder(lab->folder() / "starters")) {
    if (fs::is_regular_file(file))
      files[file.filename()] = with_comments_reworded(read_file(file), in_language);
  }
  for (const fs::path& file : list_folder(lab->folder() / "data")) {
    if (fs::is_regular_file(file)) files["data" / file.filename()] = read_file(file);
  }
  for (const auto& [name, text] : lab->headers) files[name] = text;
  const fs::path handout = handout_in(lab->folder());
  if (fs::exists(handout)) files["handout.md"] = read_file(handout);
  files["notes.md"] = blank_notes(questions_in(fs::exists(handout) ? files["handout.md"] : ""));
  Started started;
  if (mend_config(folder, plugin)) started.mended.emplace_back("run.yaml");
  for (const auto& [name, text] : editor_files()) {
    if (set_aside_if_stale(folder / name))
      started.mended.push_back(tr("{file} (the old one is {file}.old)", {{"file", name}}));
    files[name] = text;
  }
  for (const auto& [name, text] : files) {
    if (write_new_file(folder / name, text)) {
      started.written.push_back(name);
    } else if (!is_material(*lab, name) || read_file(folder / name) == text) {
      if (!has(started.mended, name)) started.kept.push_back(name);
    } else if (has(untouched, name)) {
      write_file(folder / name, text);
      started.written.push_back(name);
    } else {
      started.differing.push_back(name);
    }
  }
  note_as_own(folder);
  return started;
}

}  // namespace gpulab
