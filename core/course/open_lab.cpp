#include "course/open_lab.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include "base/error.hpp"
#include "base/places.hpp"
#include "base/process.hpp"
#include "base/translation.hpp"

namespace gpulab {
namespace {

void build_lab(const fs::path& source, const Warn& warn) {
  if (!find_program("cmake"))
    throw Error("building {} needs CMake: sudo apt install cmake ninja-build", source.string());
  const std::string folder = fs::canonical(source), build = folder + "/build";
  const Descriptor lock(open(folder.c_str(), O_RDONLY | O_CLOEXEC));
  flock(lock.get(), LOCK_EX);  // the jobs of an array all come here
  Strings configure = {"cmake", "-S",
                       folder,  "-B",
                       build,   "-Dgpulab_DIR=" + (install_prefix() / "lib/cmake/gpulab").string()};
  if (!fs::exists(build + "/CMakeCache.txt")) {
    warn(translatable("Building {}", source.string()));
    if (find_program("ninja")) configure.emplace_back("-GNinja");
  }
  for (const Strings& step : {configure, Strings{"cmake", "--build", build}}) {
    constexpr double one_hour = 3600;
    const Finished done = run_command({step}, one_hour);
    if (!done.ok()) throw Error("{} does not build:\n{}", source.string(), done.output);
  }
}

}  // namespace

bool is_lab_source(const fs::path& folder) {
  return fs::exists(folder / "CMakeLists.txt") &&
         mentions(read_file(folder / "CMakeLists.txt"), "gpulab_add_lab");
}

LabPointer open_lab(const std::string& lab, const Warn& warn) {
  if (lab.ends_with(".so")) return load_plugin(fs::absolute(lab));
  if (is_lab_source(lab)) build_lab(lab, warn);
  const std::vector<fs::path> plugins = lab.empty() ? std::vector<fs::path>() : plugins_in(lab);
  if (plugins.size() == 1) return load_plugin(fs::absolute(plugins[0]));
  if (plugins.size() > 1)
    throw Error("{} holds several labs. Name one plugin, such as {}.", lab, plugins[0].string());
  if (mentions(lab, "/"))
    throw Error("{} holds no lab: no plugin, and no CMakeLists.txt that calls gpulab_add_lab()",
                lab);
  return Catalog(warn).find(lab);
}

}  // namespace gpulab
