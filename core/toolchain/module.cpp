#include "toolchain/module.hpp"

#include <deque>
#include <map>

#include "base/error.hpp"
#include "base/places.hpp"
#include "toolchain/compilers.hpp"

namespace gpulab {
namespace {

constexpr std::size_t max_cached_files = 2000;

using Files = std::map<std::string, std::string>;

Json record_of(const Module& module) {
  return {
      {"compiler", module.compiler}, {"flags", module.flags}, {"cuda_major", module.cuda_major}};
}

Module module_from(const Json& record, fs::path file) {
  return {std::move(file),
          record.value("compiler", ""),
          record.value("flags", ""),
          record.value("messages", ""),
          record.value("cuda_major", 0),
          {},
          true};
}

// The second byte of a GBK character can be a backslash. At the end of a comment it would swallow
// the next line.
std::string without_false_continuations(std::string text) {
  for (std::size_t at = text.find('\\', 1); at != std::string::npos; at = text.find('\\', at + 1)) {
    const std::size_t next = text.find_first_not_of(" \r", at + 1);
    if (static_cast<unsigned char>(text[at - 1]) >= 0x80 && next != std::string::npos &&
        text[next] == '\n')
      text[at] = '?';
  }
  return text;
}

std::map<std::string, fs::path> links_for(const Recipe& recipe) {
  return {{"sdk", install_prefix() / "include"},
          {"libexec", libexec_folder()},
          {"beside", fs::absolute(recipe.source).parent_path()}};
}

// One hash of the headers that a build read through the links.
std::string hash_headers(const Recipe& recipe, const Strings& headers) {
  std::string hashes;
  for (const auto& [link, target] : links_for(recipe)) {
    for (const auto& header : headers) {
      if (!header.starts_with(link + '/')) continue;
      const fs::path file = target / header.substr(link.size() + 1);
      std::error_code absent;
      hashes += fs::is_regular_file(file, absent) && fs::file_size(file) < 100 * max_source_bytes
                    ? sha256(read_file(file))
                    : "none";
    }
  }
  return sha256(hashes).substr(0, 16);
}

Strings headers_read(const fs::path& folder) {
  std::string rules;
  for (const auto& file : list_folder(folder)) {
    if (file.extension() == ".d") rules += read_file(file);
  }
  Strings headers = split(replace_all(rules, "\\ ", "\x01"), " \\\n");
  for (auto& header : headers) header = replace_all(header, "\x01", " ");
  return headers;
}

void prune(const fs::path& cache) {
  std::vector<fs::path> files = list_folder(cache);
  if (files.size() <= max_cached_files) return;
  std::error_code raced;
  std::multimap<fs::file_time_type, fs::path> by_age;
  for (auto& file : files) by_age.emplace(fs::last_write_time(file, raced), file);
  for (; by_age.size() > max_cached_files / 2; by_age.erase(by_age.begin()))
    fs::remove(by_age.begin()->second, raced);
}

bool run_steps(const Recipe& recipe, const Steps& steps, const Files& files,
               const TempFolder& folder, std::string& messages) {
  const double limit = recipe.confine ? 60 : 600;
  std::vector<fs::path> readable;
  for (const auto& [name, text] : files) write_new_file(folder / name, text);
  for (const auto& [link, target] : links_for(recipe)) {
    fs::create_directory_symlink(target, folder / link);
    readable.push_back(target);
  }
  for (const BuildStage& stage : steps.commands) {
    std::deque<Child> children;
    for (const BuildCommand& step : stage) {
      const Command command{
          step.arguments, folder.path(), {{"TMPDIR", "."}, {"LC_ALL", "C"}}, {}, 100'000};
      children.emplace_back(recipe.confine ? recipe.confine(command, readable) : command);
    }
    for (std::size_t i = 0; i < stage.size(); ++i) {
      const Ending ending = children[i].finish(limit);
      if (!ending.ok() || !stage[i].quiet) messages += children[i].take_output();
      if (ending.timed_out)
        messages += fmt::format("error: compiling took more than {} s\n", limit);
      if (!ending.ok()) return false;
    }
  }
  return true;
}

Module build_files(const Recipe& recipe, Files files) {
  const Steps steps = steps_for(recipe);
  Module module{{}, steps.compiler, steps.flags, "", steps.cuda_major, steps.obstacle, false};
  if (module.obstacle) return module;
  files["prelude.hpp"] = steps.prelude;
  std::string identity =
      dump({steps.compiler, host_compiler().version, GPULAB_VERSION, recipe.machine.cpu});
  for (const BuildStage& stage : steps.commands) {
    for (const BuildCommand& command : stage) identity += dump(command.arguments);
  }
  for (const auto& [name, text] : files) identity += name + sha256(text);
  const fs::path cache = recipe.cache.empty() ? cache_folder() / "modules" : recipe.cache;
  const fs::path record_file = cache / (sha256(identity).substr(0, 32) + ".json");
  const auto binary_for = [&](const Strings& headers) {
    return fs::path(record_file).replace_extension(hash_headers(recipe, headers) + ".so");
  };
  if (const Json record =
          fs::exists(record_file) ? Json::parse(read_file(record_file), nullptr, false) : Json();
      record.is_object()) {
    if (fs::path binary = binary_for(record.value("headers", Strings())); fs::exists(binary))
      return module_from(record, std::move(binary));
  }

  const TempFolder folder;
  const bool built = run_steps(recipe, steps, files, folder, module.messages);
  module.messages =
      replace_all(replace_all(module.messages, folder.path().string() + '/', ""), "beside/", "");
  if (!built) return module;
  const Strings headers = headers_read(folder.path());
  module.file = binary_for(headers);
  write_file(module.file, read_file(folder / "module.so"));
  Json record = record_of(module);
  record.update({{"messages", module.messages}, {"headers", headers}});
  write_file(record_file, dump(record));
  prune(cache);
  return module;
}

}  // namespace

Module build_empty_module(Recipe recipe) {
  recipe.source = install_prefix() / "include" /
                  (recipe.spec.backend == Backend::cuda ? "empty.cu" : "empty.cpp");
  recipe.spec.openmp_source.clear();
  recipe.defines = Json::object();
  recipe.warnings_are_errors = false;
  recipe.cache.clear();
  const char* body = recipe.spec.backend == Backend::openacc ? "\n#pragma acc parallel\n;\n" : "";
  Module module = build_files(recipe, {{staged_name(recipe.source),
                                        fmt::format("{} {{{}}}\n", recipe.signature.text, body)}});
  if (module.file.empty() && !module.obstacle)
    module.obstacle = explain_broken_toolchain(module.messages);
  return module;
}

Module build_module(const Recipe& recipe) {
  const std::string name = recipe.source.filename(),
                    text = read_file(recipe.source, max_source_bytes);
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
    return {{},
            "",
            "",
            name +
                ":1: error: this file is saved as UTF-16, which compilers cannot read. Save it as "
                "UTF-8.\n",
            0,
            {},
            false};
  }
  Files files = {{staged_name(name), without_false_continuations(text)}};
  if (const std::string& second = recipe.spec.openmp_source; !second.empty()) {
    files[staged_name(second)] = read_file(recipe.source.parent_path() / second, max_source_bytes);
  }
  Module module = build_files(recipe, files);
  module.messages = replace_all(module.messages, staged_name(name), name);
  if (module.file.empty() && !module.obstacle)
    module.obstacle = build_empty_module(recipe).obstacle;
  return module;
}

fs::path variant_source(const Lab& lab, const VariantSpec& variant) {
  return lab.folder() / "variants" / variant.source;
}

fs::path variant_binary(const Lab& lab, const VariantSpec& variant) {
  return lab.folder() / "modules" / (variant.name + ".so");
}

void install_module(const Module& module, const fs::path& binary) {
  write_file(binary, read_file(module.file));
  write_file(fs::path(binary).replace_extension(".json"), dump(record_of(module)));
}

Module variant_module(const Lab& lab, const VariantSpec& variant, const Machine& machine) {
  const fs::path binary = variant_binary(lab, variant), source = variant_source(lab, variant);
  Module installed;
  installed.obstacle = {"it is not part of this copy of the lab", ""};
  if (fs::exists(binary)) {
    installed =
        module_from(Json::parse(read_file(fs::path(binary).replace_extension(".json"))), binary);
    installed.obstacle = cuda_mismatch(installed.cuda_major, machine);
    // One from another toolkit would lack that toolkit's libraries.
    const bool foreign = installed.cuda_major > 0 && cuda_compiler() &&
                         cuda_compiler().major != installed.cuda_major;
    if (!installed.obstacle && !(foreign && fs::exists(source))) return installed;
    installed.file.clear();
  }
  return fs::exists(source)
             ? build_module({lab.signature, variant, source, Purpose::timing, machine})
             : installed;
}

}  // namespace gpulab
