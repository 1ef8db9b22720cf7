#include "toolchain/precompiled_headers.hpp"

#include "base/places.hpp"
#include "toolchain/toolchains.hpp"

namespace gpulab {

fs::path PrecompiledHeaders::folder_for(const Recipe& recipe) {
  std::call_once(once_, [&] {
    const fs::path& folder = folder_.emplace().path();
    fs::permissions(folder, fs::perms::others_exec, fs::perm_options::add);  // for --as-user
    fs::create_directory_symlink(install_prefix() / "include", folder / "sdk");
    write_new_file(folder / "standard.h", "#include <gpulab/emulator/parts/standard.h>\n");
    const auto works = [&](const BuildCommand& command) {
      return run_command({command.arguments, folder, {{"TMPDIR", "."}}}).ok();
    };
    if (!std::ranges::all_of(precompiling_commands(recipe), works)) folder_.reset();
  });
  return folder_ ? folder_->path() : fs::path();
}

}  // namespace gpulab
