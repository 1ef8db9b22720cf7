#include "profile/collect/resources.hpp"

#include <boost/core/demangle.hpp>

#include "base/places.hpp"
#include "base/regex.hpp"
#include "toolchain/compilers.hpp"
#include "toolchain/flags.hpp"

namespace gpulab {

// The two compilers give unnamed namespaces, and the emulator's types, different names.
std::string kernel_signature(const std::string& symbol) {
  std::string name = boost::core::demangle(symbol.c_str());
  static const std::regex unnamed(R"(\(anonymous namespace\)::|_INTERNAL\w*::)");
  name = std::regex_replace(name, unnamed, "");
  if (name.starts_with("void ")) name.erase(0, name.find(' ') + 1);
  int depth = 0;
  for (std::size_t at = 0; at < name.size(); ++at) {
    depth += name[at] == '<' ? 1 : name[at] == '>' ? -1 : 0;
    if (name[at] == '(' && depth == 0) return printable(name.substr(0, at));
  }
  return printable(name);
}

ResourcesByKernel read_resources(const std::string& printed) {
  static const std::regex registers(R"(Used (\d{1,3}) registers)"),
      stack(R"((\d{1,7}) bytes stack frame)");
  constexpr std::string_view entry = "Compiling entry function '";
  ResourcesByKernel resources;
  Resources* kernel = nullptr;
  for (const std::string& line : lines_of(printed)) {
    std::smatch match;
    if (const std::size_t at = line.find(entry); at != std::string::npos) {
      const std::size_t name = at + entry.size();
      kernel = &resources[line.substr(name, line.find('\'', name) - name)];
    } else if (kernel && std::regex_search(line, match, stack)) {
      kernel->local_bytes = std::stoi(match[1]);
    } else if (kernel && std::regex_search(line, match, registers)) {
      std::exchange(kernel, nullptr)->registers = std::stoi(match[1]);
    }
  }
  return resources;
}

ResourcesByKernel ask_nvcc_for_resources(const fs::path& source, const Strings& flags,
                                         int capability, const Confine& confine,
                                         const std::map<std::string, std::string>& headers) {
  const Compiler& nvcc = cuda_compiler();
  if (!nvcc) return {};
  // nvcc hands file names to a shell, so it sees only plain ones.
  const TempFolder scratch;
  fs::create_directory_symlink(fs::absolute(source).parent_path(), scratch / "beside");
  write_file(scratch / "kernels.cu", read_file(source));
  for (const auto& [name, text] : headers) write_file(scratch / name, text);
  Command command{.arguments = joined(
                      {{nvcc.path, "-ccbin", host_compiler().path, "-cubin", "-O3",
                        nvcc.major >= 12 ? "-std=c++20" : "-std=c++17", "--expt-relaxed-constexpr",
                        "--extended-lambda", fmt::format("-arch=sm_{}", capability), "-Xptxas=-v",
                        "-Ibeside", "-I.", "kernels.cu"},
                       flags}),
                  .folder = scratch.path()};
  if (confine)
    command = confine(command, {fs::absolute(source).parent_path(), install_prefix() / "include"});
  const Finished run = run_command(command);
  return run.ok() ? read_resources(run.output) : ResourcesByKernel();
}

std::optional<Resources> resources_of(const ResourcesByKernel& resources,
                                      const std::string& symbol) {
  if (const auto same = resources.find(symbol); same != resources.end()) return same->second;
  for (const auto& [other, found] : resources) {
    if (kernel_signature(other) == kernel_signature(symbol)) return found;
  }
  return std::nullopt;
}

}  // namespace gpulab
