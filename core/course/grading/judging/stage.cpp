#include "course/grading/judging/stage.hpp"

namespace gpulab {

Stage::Stage(const BuildFiles& files, const Confine& sandbox)
    : file_(folder_ / "files" / files.main) {
  fs::permissions(folder_.path(), fs::perms::others_exec, fs::perm_options::add);  // for --as-user
  for (const auto& [name, text] : files.all) {
    // A stray file may have the name of a folder that a later one needs.
    const auto below = files.all.lower_bound(name + '/');
    if (below == files.all.end() || !below->first.starts_with(name + '/'))
      write_new_file(folder_ / "files" / name, text);
  }
  confine_ = [sandbox, top = folder_ / "files"](Command command, std::vector<fs::path> readable) {
    readable.insert(readable.begin(), top);
    return sandbox(std::move(command), readable);
  };
}

}  // namespace gpulab
