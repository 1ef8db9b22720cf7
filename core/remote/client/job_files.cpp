#include "remote/client/job_files.hpp"

#include "base/units.hpp"
#include "remote/messages.hpp"
#include "toolchain/included_files.hpp"

namespace gpulab::remote {
namespace {

// In quotes or in angle brackets, since a program's -I folders serve both.
Strings all_names_included_by(const std::string& code) {
  return names_included_by(replace_all(replace_all(code, "<", "\""), ">", "\""));
}

}  // namespace

fs::path whole_path(const fs::path& path) {
  return fs::absolute(path.empty() ? "." : path).lexically_normal();
}

void JobFiles::add(const fs::path& file) {
  std::error_code absent;
  if (!fs::is_regular_file(file, absent) || contents.contains(whole_path(file))) return;
  bytes_ += fs::file_size(file);
  if (bytes_ > max_job_bytes)
    throw Error("with {}, the files to send come to over {}", file.string(),
                format_bytes(max_job_bytes));
  contents[whole_path(file)] = read_file(file);
}

// A header is sent from every folder that has one of its name, and the compiler there chooses.
void JobFiles::add_along(const fs::path& source, const std::vector<fs::path>& include_folders) {
  std::set<fs::path> seen;
  for (std::vector<fs::path> left = {source}; !left.empty();) {
    const fs::path file = left.back();
    left.pop_back();
    add(file);
    const auto added = contents.find(whole_path(file));
    if (added == contents.end() || !seen.insert(added->first).second) continue;
    if (const Strings absolute = absolute_includes_of(added->second); !absolute.empty())
      throw Error("{} includes {}, which the host will not have. Include it by a relative path.",
                  file.string(), absolute[0]);
    for (const std::string& name : all_names_included_by(added->second)) {
      if (name.starts_with('/')) continue;
      left.push_back(file.parent_path() / name);
      for (const fs::path& folder : include_folders) left.push_back(folder / name);
    }
  }
}

void JobFiles::add_source(const fs::path& source) { add_along(source, {source.parent_path()}); }

void JobFiles::add_plan(const Plan& plan) {
  for (const Entry& entry : plan.entries) {
    if (entry.file) add_source(*entry.file);
  }
  for (const ParamSpec& spec : plan.lab->params) {
    if (spec.type != ParamType::file) continue;
    for (const Job& job : plan.jobs) add(plan.base / job.params.at(spec.name).get<std::string>());
  }
}

void JobFiles::add_program(const ProgramRequest& request) {
  const ProgramSources sources = gather_sources(request.paths);
  std::vector<fs::path> folders(request.include_folders.begin(), request.include_folders.end());
  for (const std::string& flag : sources.include_flags) {
    if (flag != "-I") folders.emplace_back(flag);
  }
  for (const ProgramSource& source : sources.files) add_along(source.file, folders);
  for (const fs::path& path : request.paths) {
    for (const fs::path& file : fs::is_directory(path) ? files_in_tree(path) : std::vector{path})
      add(file);
  }
  for (const std::string& argument : request.arguments) add(argument);
}

}  // namespace gpulab::remote
