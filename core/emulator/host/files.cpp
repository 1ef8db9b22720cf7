// Programs from Windows courses save their results to a drive, such as D:\out.txt, and seldom check
// that it opened. Here that would end them with a crash that their authors never see.
#include <cctype>
#include <cstdio>
#include <string_view>

#include "emulator/host/host.hpp"

namespace gpulab::emulator {
namespace {

bool is_on_a_windows_drive(std::string_view path) {
  return path.size() > 2 && std::isalpha(static_cast<unsigned char>(path[0])) && path[1] == ':' &&
         (path[2] == '/' || path[2] == '\\');
}

}  // namespace
}  // namespace gpulab::emulator

// The linker sends the module's calls here.
extern "C" [[gnu::visibility("default")]] std::FILE* __wrap_fopen(const char* path,
                                                                  const char* mode) {
  using namespace gpulab::emulator;
  if (std::FILE* file = std::fopen(path, mode)) return file;
  const bool is_for_output = mode[0] == 'w' || mode[0] == 'a';
  if (!is_for_output || !path || !is_on_a_windows_drive(path) || !runtime().budget.is_program())
    return nullptr;
  runtime().witness(gpulab::evidence::WindowsPath{.frames = frames(), .path = path});
  return std::fopen("/dev/null", mode);
}
