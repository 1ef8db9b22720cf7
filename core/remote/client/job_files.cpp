#include "remote/client/job_files.hpp"

#include "base/units.hpp"
#include "remote/messages.hpp"
#include "toolchain/authors_files.hpp"
#include "toolchain/compilers.hpp"
#include "toolchain/dependency_file.hpp"
#include "toolchain/flags.hpp"
#include "toolchain/included_files.hpp"

namespace gpulab::remote {
namespace {

// In quotes or in angle brackets, since a program's -I folders serve both.
Strings all_names_included_by(const std::string& code) {
  return names_included_by(replace_all(replace_all(code, "<", "\""), ">", "\""));
}

bool has_computed_include(const std::string& code) {
  return std::ranges::any_of(lines_of(code), [](const std::string& line) {
    const Strings words = split(line, "# \t");
    return trim(line).starts_with('#') && words.size() > 1 && words[0] == "include" &&
           !has(std::string_view("\"<"), words[1][0]);
  });
}

// Only a preprocessor can tell which header a macro names.
Strings files_read_for(const fs::path& source, const Strings& flags) {
  if (!host_compiler()) return {};
  const TempFolder scratch;
  run_command({joined({{host_compiler().path, "-MM", "-MG", "-MF", scratch / "files.d", "-x", "c++",
                        fs::absolute(source)},
                       flags})});
  return fs::exists(scratch / "files.d") ? parse_dependency_file(read_file(scratch / "files.d"))
                                         : Strings();
}

std::string macro_text(const Json& value) {
  return value.is_string() ? value.get<std::string>() : dump(value);
}

// Whatever stands between two quotes on a line.
Strings quoted_texts_in(const std::string& code) {
  return names_included_by(replace_all('\n' + code, "\n", "\n#define "));
}

}  // namespace

fs::path whole_path(const fs::path& path) {
  return fs::absolute(path.empty() ? "." : path).lexically_normal();
}

void JobFiles::add(const fs::path& file) {
  std::error_code absent;
  if (!fs::is_regular_file(file, absent)) return;
  // The way to it may pass through a folder and come back.
  fs::path way;
  for (const fs::path& step : file) {
    if (step == "..") contents.try_emplace(whole_path(way / ""));
    way /= step;
  }
  const auto [origin, is_new] = origins_.try_emplace(whole_path(file), file);
  if (!fs::equivalent(origin->second, file))
    throw Error(
        "{} and {} would be one file on the host, which has no links. Name one another way.",
        origin->second.string(), file.string());
  if (!is_new) return;
  bytes_ += fs::file_size(file);
  if (bytes_ > max_job_bytes)
    throw Error("with {}, the files to send come to over {}", file.string(),
                format_bytes(max_job_bytes));
  contents[whole_path(file)] = read_file(file);
}

// A header is sent from every folder that has one of its name, and the compiler there chooses.
void JobFiles::add_along(const fs::path& source, const Strings& include_folders,
                         const Strings& macros) {
  std::vector<fs::path> left = {source};
  const auto look_for = [&](const Strings& names, const fs::path& beside) {
    for (const std::string& name : names) {
      if (name.starts_with('/')) continue;
      left.push_back(beside / name);
      for (const fs::path folder : include_folders) left.push_back(folder / name);
    }
  };
  bool has_preprocessed = false;
  for (std::set<fs::path> seen; !left.empty();) {
    const fs::path file = left.back();
    left.pop_back();
    add(file);
    std::error_code absent;
    if (!fs::is_regular_file(file, absent) || !seen.insert(whole_path(file)).second) continue;
    const std::string code =
        replace_all(replace_all(contents.at(whole_path(file)), "\\\r\n", ""), "\\\n", "");
    if (const Strings absolute = absolute_includes_of(code); !absolute.empty())
      throw Error("{} includes {}, which the host will not have. Include it by a relative path.",
                  file.string(), absolute[0]);
    look_for(all_names_included_by(code), file.parent_path());
    if (has_computed_include(code) && !std::exchange(has_preprocessed, true)) {
      for (const std::string& read : files_read_for(
               source, joined({prefixed("-I", include_folders), prefixed("-D", macros)}))) {
        if (is_authors_file(read)) left.emplace_back(read);
      }
    }
  }
}

void JobFiles::add_sources(const fs::path& first, const Strings& others, const Strings& macros) {
  const Strings folders = {whole_path(first).parent_path()};
  add_along(first, folders, macros);
  for (const std::string& name : others) add_along(first.parent_path() / name, folders, macros);
}

void JobFiles::add_plan(const Plan& plan) {
  std::set<std::pair<std::size_t, Strings>> builds;
  for (const Job& job : plan.jobs) {
    const Entry& entry = plan.entries[job.entry];
    Strings macros;
    for (const std::string& name : entry.defines)
      macros.push_back(name + '=' + macro_text(job.params.at(name)));
    if (entry.file && builds.emplace(job.entry, macros).second)
      add_sources(*entry.file, entry.other_sources(), macros);
    for (const ParamSpec& spec : plan.lab->params) {
      if (spec.type == ParamType::file)
        add(plan.base / job.params.at(spec.name).get<std::string>());
    }
  }
}

void JobFiles::add_program(const ProgramRequest& request) {
  const ProgramSources sources = gather_sources(request.paths);
  Strings folders = request.include_folders;
  for (const std::string& flag : sources.include_flags) {
    if (flag != "-I") folders.push_back(flag);
  }
  for (const ProgramSource& source : sources.files) add_along(source.file, folders, request.macros);
  // It may open a file by a name in its code, or in an argument such as --in=FILE.
  Strings names;
  for (const auto& [file, code] : contents) append(names, quoted_texts_in(code));
  std::erase_if(names, [](const std::string& name) { return name.starts_with('/'); });
  for (const std::string& argument : request.arguments)
    append(names, {argument, argument.substr(argument.find('=') + 1)});
  const bool is_folder = fs::is_directory(request.paths[0]);
  for (const std::string& name : names) {
    add(name);
    if (is_folder) add(request.paths[0] / name);
  }
  for (const fs::path& file : is_folder ? files_in_tree(request.paths[0]) : request.paths)
    add(file);
}

}  // namespace gpulab::remote
