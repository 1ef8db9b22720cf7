#include "toolchain/module.hpp"

#include "base/error.hpp"
#include "base/places.hpp"
#include "base/regex.hpp"
#include "base/translation.hpp"
#include "base/utf8.hpp"
#include "toolchain/architectures.hpp"
#include "toolchain/compilers.hpp"
#include "toolchain/included_files.hpp"
#include "toolchain/module_cache.hpp"
#include "toolchain/units.hpp"

namespace gpulab {
namespace {

// Of a line that ends in a backslash: whether that is the second byte of a GBK character.
bool ends_inside_a_character(const std::string& line) {
  std::size_t at = 0;
  while (at + 1 < line.size()) at += static_cast<unsigned char>(line[at]) > 0x80 ? 2 : 1;
  return at == line.size() && !is_utf8(line);
}

// At the end of a comment such a character would swallow the next line.
std::string without_false_continuations(std::string text) {
  for (std::size_t at = text.find('\\'); at != std::string::npos; at = text.find('\\', at + 1)) {
    const std::size_t next = text.find_first_not_of(" \r", at + 1);
    if (next == std::string::npos || text[next] != '\n') continue;
    const std::size_t start = text.rfind('\n', at) + 1;
    if (ends_inside_a_character(text.substr(start, at + 1 - start))) text[at] = '?';
  }
  return text;
}

bool is_utf16(std::string_view text) {
  return text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff");
}

Module build_files(const Recipe& recipe, std::map<std::string, std::string> files) {
  const Steps steps = steps_for(recipe);
  Module module{.compiler = steps.compiler,
                .flags = steps.flags,
                .cuda_major = steps.cuda_major,
                .obstacle = steps.obstacle};
  if (module.obstacle) return module;

  files["prelude.hpp"] = steps.prelude;
  if (is_c(recipe.source)) files["gpulab-entry.cpp"] = "";  // the prelude is all that it needs
  if (std::ranges::any_of(units_of(recipe), &Unit::is_c)) files["prelude.h"] = steps.c_prelude;
  files.insert(recipe.interface.headers.begin(), recipe.interface.headers.end());
  const BuildJob job{.stages = steps.commands,
                     .files = std::move(files),
                     .source_folder = fs::absolute(recipe.source).parent_path(),
                     .confine = recipe.confine,
                     .precompiled = recipe.precompiled};
  const Strings setting = {steps.compiler, host_compiler().version, recipe.machine.cpu};
  const CachedBuild built = build_through_cache(job, setting, recipe.cache);
  module.file = built.file;
  module.messages = built.messages;
  module.cached = built.was_cached;
  module.timed_out = built.timed_out;
  if (!built.machine_failure.empty())
    module.obstacle = {
        .reason = translatable("this machine broke off the compiler: {}", built.machine_failure),
        .fix = ""};
  return module;
}

// 12080 for "nvcc 12.8", and 0 for any other compiler.
int cuda_version_of(const std::string& compiler) {
  std::smatch match;
  if (!std::regex_match(compiler, match, std::regex(R"(nvcc (\d{1,2})\.(\d{1,2}))"))) return 0;
  return 1000 * std::stoi(match[1]) + 10 * std::stoi(match[2]);
}

Module installed_module(const fs::path& binary, const Machine& machine) {
  const Json record = Json::parse(read_file(fs::path(binary).replace_extension(".json")));
  Module module{.file = binary,
                .compiler = record.value("compiler", ""),
                .flags = record.value("flags", ""),
                .cuda_major = record.value("cuda_major", 0),
                .cached = true};
  module.obstacle = missing_architecture(module.flags, cuda_version_of(module.compiler), machine);
  if (cuda_mismatch(module.cuda_major, machine)) {
    module.obstacle = {.reason = translatable(
                           "it was built with CUDA {}, which this GPU or its driver is too old for",
                           module.cuda_major),
                       .fix = msgid("The lab's author can build it with an older toolkit.")};
  }
  return module;
}

// Code that compiles for a newer GPU is not at fault for this one's age.
Obstacle needs_a_newer_gpu(Recipe recipe, const std::map<std::string, std::string>& files,
                           const std::string& messages) {
  const int capability = oldest_capability(recipe.machine);
  if (recipe.spec.backend != Backend::cuda || capability >= usual_capability) return {};
  recipe.machine.gpus.clear();
  if (build_files(recipe, files).file.empty()) return {};
  return {.reason = translatable("it needs a newer GPU than one of compute capability {}: {}",
                                 capability_text(capability), first_error(messages))};
}

// Such a module would lack its toolkit's libraries.
bool is_from_another_toolkit(const Module& module) {
  return module.cuda_major > 0 && cuda_compiler() && cuda_compiler().major != module.cuda_major;
}

Module build_empty_functions(Recipe recipe) {
  const bool is_cuda = recipe.spec.backend == Backend::cuda;
  const char* if_not_cuda = is_c(recipe.source) ? "empty.c" : "empty.cpp";
  const char* name = is_cuda ? "empty.cu" : if_not_cuda;
  recipe.source = install_prefix() / "include" / name;
  recipe.spec.openmp_source.clear();
  recipe.spec.further_sources.clear();
  recipe.defines = Json::object();
  recipe.warnings_are_errors = false;
  recipe.cache.clear();
  const char* body = recipe.spec.backend == Backend::openacc ? "\n#pragma acc parallel\n;\n" : "";
  std::string text;
  for (const Signature& signature : recipe.interface.functions)
    text += fmt::format("{} {{{}}}\n", signature.text, body);
  return build_files(recipe, {{name, is_c(name) ? replace_all(text, "std::", "") : text}});
}

}  // namespace

Module build_empty_module(Recipe recipe) {
  Module module = build_empty_functions(recipe);
  if (!module.file.empty() || module.obstacle) return module;
  const Interface declared = std::exchange(recipe.interface, {{parse_signature("void nothing()")}});
  if (build_empty_functions(recipe).file.empty()) {
    module.obstacle = explain_broken_toolchain(module.messages);
  } else if (!recipe.lean_headers) {
    Strings declarations = declared.first_headers;
    for (const Signature& signature : declared.functions) declarations.push_back(signature.text);
    throw Error("what the lab declares does not compile{}:\n{}{}",
                is_c(recipe.source) ? " as C" : "", indent(join(declarations, "\n"), 4),
                first_error(module.messages));
  }
  return module;
}

Module build_module(const Recipe& recipe) {
  const std::string name = recipe.source.filename();
  Strings names = {name};
  append(names, recipe.spec.other_sources());
  std::map<std::string, std::string> files;
  for (const std::string& own : names) {
    const std::string text = read_file(recipe.source.parent_path() / own, max_source_bytes);
    if (is_utf16(text)) {
      return {
          .messages = fmt::format(
              "{}:1: error: {}\n", own,
              tr("this file is saved as UTF-16, which compilers cannot read. Save it as UTF-8."))};
    }
    files[staged_name(own)] = without_false_continuations(text);
  }
  Module module = build_files(recipe, files);
  module.messages = replace_all(module.messages, staged_name(name), name);
  if (module.file.empty() && !module.obstacle)
    module.obstacle = build_empty_module(recipe).obstacle;
  if (module.file.empty() && !module.obstacle && !module.timed_out)
    module.obstacle = needs_a_newer_gpu(recipe, files, module.messages);
  return module;
}

Module build_lean_first(Recipe recipe, PrecompiledHeaders* precompiled) {
  recipe.lean_headers = true;
  if (precompiled) recipe.precompiled = precompiled->folder_for(recipe);
  Module module = build_module(recipe);
  if (!module.file.empty() || module.obstacle || module.timed_out) return module;
  recipe.lean_headers = false;
  recipe.precompiled.clear();
  return build_module(recipe);
}

fs::path variant_source(const Lab& lab, const VariantSpec& variant) {
  return lab.folder() / "variants" / variant.source;
}

fs::path variant_binary(const Lab& lab, const VariantSpec& variant) {
  return lab.folder() / "modules" / (variant.name + ".so");
}

std::string hash_of_sources(const fs::path& source, const VariantSpec& spec) {
  std::string hashes = hash_with_included_files(source);
  for (const std::string& other : spec.further_sources)
    hashes += hash_with_included_files(source.parent_path() / other);
  return hashes;
}

std::string variant_source_hash(const Lab& lab, const VariantSpec& variant) {
  const fs::path source = variant_source(lab, variant);
  std::string hashes = hash_of_sources(source, variant) +
                       hash_with_included_files(source.parent_path() / variant.openmp_source);
  for (const auto& [name, text] : lab.headers) hashes += sha256(name + text);
  return hashes;
}

std::string variant_hash(const Lab& lab, const VariantSpec& variant) {
  const fs::path binary = variant_binary(lab, variant);
  return sha256(variant_source_hash(lab, variant) + (fs::exists(binary) ? read_file(binary) : ""));
}

std::string record_of(const Module& module, const std::string& source_hash) {
  return dump({{"compiler", module.compiler},
               {"flags", module.flags},
               {"cuda_major", module.cuda_major},
               {"source_hash", source_hash}});
}

void install_module(const Module& module, const fs::path& binary, const std::string& source_hash) {
  write_file(binary, read_file(module.file));
  write_file(fs::path(binary).replace_extension(".json"), record_of(module, source_hash));
}

bool is_installed_as_written(const Lab& lab, const VariantSpec& variant) {
  const fs::path record = variant_binary(lab, variant).replace_extension(".json");
  return fs::exists(record) && fs::exists(variant_binary(lab, variant)) &&
         Json::parse(read_file(record)).value("source_hash", "") ==
             variant_source_hash(lab, variant);
}

Module build_for_shipping(const Lab& lab, const VariantSpec& variant, const Machine& machine,
                          bool warnings_are_errors) {
  return build_module(
      {.interface = lab.interface_of(variant),
       .spec = variant,
       .source = variant_source(lab, variant),
       .purpose = Purpose::shipping,
       .machine = cuda_mismatch(cuda_compiler().major, machine) ? Machine() : machine,
       .warnings_are_errors = warnings_are_errors});
}

Module variant_module(const Lab& lab, const VariantSpec& variant, const Machine& machine) {
  const fs::path binary = variant_binary(lab, variant);
  const fs::path source = variant_source(lab, variant);
  const bool has_source = fs::exists(source);
  Module installed{.obstacle = {.reason = msgid("it is not part of this copy of the lab")}};
  if (fs::exists(binary)) installed = installed_module(binary, machine);

  if (has_source && (installed.obstacle || is_from_another_toolkit(installed))) {
    return build_module({.interface = lab.interface_of(variant),
                         .spec = variant,
                         .source = source,
                         .purpose = Purpose::timing,
                         .machine = machine});
  }
  if (installed.obstacle) installed.file.clear();
  return installed;
}

}  // namespace gpulab
