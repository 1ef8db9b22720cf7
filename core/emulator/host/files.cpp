// The files that a program writes. The linker sends the module's calls here.
#include <cctype>
#include <cstdio>
#include <ostream>
#include <string_view>

#include "emulator/host/access.hpp"

namespace gpulab::emulator {
namespace {

bool is_on_a_windows_drive(std::string_view path) {
  return path.size() > 2 && std::isalpha(static_cast<unsigned char>(path[0])) && path[1] == ':' &&
         (path[2] == '/' || path[2] == '\\');
}

}  // namespace
}  // namespace gpulab::emulator

using namespace gpulab::emulator;

#pragma GCC visibility push(default)
extern "C" {

// Programs from Windows courses save their results to a drive, such as D:\out.txt, and seldom check
// that it opened. Here that would end them with a crash that their authors never see.
std::FILE* __wrap_fopen(const char* path, const char* mode) {
  if (std::FILE* file = std::fopen(path, mode)) return file;
  const bool is_for_output = mode[0] == 'w' || mode[0] == 'a';
  if (!is_for_output || !path || !is_on_a_windows_drive(path) || !runtime().budget.is_program())
    return nullptr;
  runtime().witness(gpulab::evidence::WindowsPath{.frames = frames(), .path = path});
  return std::fopen("/dev/null", mode);
}

// Saving an image is often the only use that the host makes of it.
size_t __wrap_fwrite(const void* data, size_t size, size_t count, std::FILE* file) {
  if (!running.block) host_access(GPULAB_CALLER, address_of(data), size * count, false);
  return std::fwrite(data, size, count, file);
}

// std::ostream::write
std::ostream* __wrap__ZNSo5writeEPKcl(std::ostream* stream, const char* data,
                                      std::streamsize bytes) {
  if (bytes > 0) host_access(GPULAB_CALLER, address_of(data), static_cast<size_t>(bytes), false);
  return &stream->write(data, bytes);
}
}
#pragma GCC visibility pop
