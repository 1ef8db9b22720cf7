#include "toolchain/flags.hpp"

#include "base/places.hpp"

namespace gpulab {
namespace {

bool tunes_for_this_cpu(const Recipe& recipe) {
  if (recipe.purpose == Purpose::checking || is_emulated(recipe.purpose))
    return recipe.spec.backend != Backend::cuda;
  return recipe.purpose == Purpose::timing;
}

Strings flags_of_library(const std::string& name) {
  const bool comes_with_nvcc = name.starts_with("cu");
  if (!comes_with_nvcc && find_program("pkg-config")) {
    const Finished answer =
        run_command({.arguments = {"pkg-config", "--cflags", "--libs", "--", name}});
    if (answer.ok()) return split(answer.output, " \n");
  }
  return {"-l" + name};
}

}  // namespace

Strings joined(std::initializer_list<Strings> parts) {
  Strings all;
  for (const auto& part : parts) append(all, part);
  return all;
}

Strings prefixed(const std::string& prefix, Strings items) {
  for (auto& item : items) item.insert(0, prefix);
  return items;
}

Strings include_flags(const std::string& dependency_file, const std::string& prelude) {
  return {"-Isdk", "-include", prelude, "-MD", "-MF", dependency_file};
}

Strings host_flags(const Recipe& recipe) {
  Strings flags = {
      "-g1",  // line tables name the line of a crash
      "-fPIC",
      "-fvisibility=hidden",
      "-ffunction-sections",
      "-fstack-clash-protection",  // makes a large local array fault at once
      // A short loop that straddles two cache lines can run at half speed, and would make a false
      // speedup of any other.
      "-falign-loops=64",
      "-Wall",
      "-Wno-sign-compare",
  };
  if (recipe.spec.backend == Backend::cuda) flags.emplace_back("-Wno-unknown-pragmas");
  if (tunes_for_this_cpu(recipe)) flags.emplace_back("-march=native");
  if (recipe.warnings_are_errors) append(flags, {"-Wextra", "-Werror"});
  return flags;
}

Strings linker_flags() {
  return {
      "--no-undefined",  // a function with the wrong signature leaves the right one undefined
      "--gc-sections",   // drops a student's main as unused
      "--as-needed",
      "--disable-new-dtags",  // a module then finds the libraries that came with the worker
  };
}

LibraryFlags find_libraries(const Strings& names) {
  LibraryFlags found;
  for (const auto& name : names) {
    for (const auto& flag : flags_of_library(name)) {
      if (flag.starts_with("-I")) append(found.compile, {"-isystem", flag.substr(2)});
      if (flag.starts_with("-D")) found.compile.push_back(flag);
      if (flag.starts_with("-L")) found.folders.push_back(flag.substr(2));
      if (flag.starts_with("-L") || flag.starts_with("-l")) found.link.push_back(flag);
    }
  }
  return found;
}

void watch_calls(const std::string& header, Steps& steps, Strings& linker) {
  steps.prelude += fmt::format("#include <gpulab/internal/{}>\n", header);
  const std::string wrappers = read_file(install_prefix() / "include/gpulab/internal" / header);
  for (const auto& line : lines_of(wrappers)) {
    if (line.starts_with("GPULAB_WRAP")) linker.push_back("--wrap=" + split(line, "(,").at(1));
  }
}

}  // namespace gpulab
