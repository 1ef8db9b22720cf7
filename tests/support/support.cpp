#include "support/support.hpp"

#include "base/regex.hpp"

namespace gpulab {

bool has_gpu() { return !probe_machine().gpus.empty(); }

Strings files_under(const fs::path& folder, int depth) {
  Strings files;
  for (fs::recursive_directory_iterator entry(source_path(folder)), end; entry != end; ++entry) {
    if (entry.depth() + 1 == depth && entry->is_regular_file())
      files.push_back(entry->path().lexically_relative(source_path(folder)));
  }
  std::ranges::sort(files);
  return files;
}

std::string english_in(const std::string& text) {
  static const std::regex code("`[^`]*`"), words(R"(\b[A-Za-z][a-z]*( [a-z]+){3}\b)");
  std::string found;
  for (const std::string& line : lines_of(text)) {
    if (std::regex_search(std::regex_replace(line, code, ""), words)) found += line + '\n';
  }
  return found;
}

std::string error_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

Command Desk::command(const Strings& arguments) const {
  Command command{{install_prefix() / "bin/gpulab"}, folder_.path(), environment};
  append(command.arguments, arguments);
  return command;
}

Desk::Reply Desk::gpulab(const Strings& arguments) const {
  const TempFolder streams;
  Command wrapped = command(arguments);
  wrapped.arguments.insert(wrapped.arguments.begin(),
                           {"sh", "-c", R"(exec "$@" >"$0")", streams / "out"});
  const Finished finished = run_command(wrapped, 800);
  return {finished.signal != 0 ? -finished.signal : finished.status, read_file(streams / "out"),
          finished.output};
}

Json Desk::check(Strings arguments) const {
  arguments.insert(arguments.begin(), {"check", "--json"});
  const Reply reply = gpulab(arguments);
  if (reply.status == 2) throw Error("{}", reply.err);
  return Json::parse(reply.out).at("tasks").at(0);
}

Results Desk::run(const std::string& config, int expected_status) const {
  write("config.yaml", config);
  const Reply reply = gpulab({"run", "config.yaml", "-o", "results.json"});
  EXPECT_EQ(reply.status, expected_status) << reply.out << reply.err;
  return read_results(folder_ / "results.json");
}

fs::path Desk::write(const fs::path& name, std::string_view text) const {
  write_file(folder_ / name, text);
  return folder_ / name;
}

}  // namespace gpulab
