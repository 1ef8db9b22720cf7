#pragma once

#include <gpulab/abi.h>

#include <memory>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "plugin/element.hpp"
#include "plugin/signature.hpp"

namespace gpulab {

// Each in the order of the C interface.
enum class ParamType : std::uint8_t { integer, real, choice, file };
enum class ParamUse : std::uint8_t { problem, knob, derived };
enum class Role : std::uint8_t { in, out, zeroed_out, in_out, scratch };
enum class Parts : std::uint8_t { none, any, whole };
enum class Backend : std::uint8_t { serial, openmp, cuda, openacc };
enum class Memory : std::uint8_t { host, pinned, device };

std::string name_of(ParamType type);
std::string name_of(Role role);
std::string name_of(Backend backend);
std::string name_of(Memory memory);

inline bool needs_gpu(Backend backend) {
  return backend == Backend::cuda || backend == Backend::openacc;
}
inline bool is_input(Role role) { return role == Role::in || role == Role::in_out; }
inline bool is_output(Role role) { return role != Role::in && role != Role::scratch; }

// Just under 2^63, so that a double within it converts to a 64-bit integer.
inline constexpr double max_integer_param = 9e18;

struct ParamSpec {
  std::string name, help;
  ParamType type = ParamType::integer;
  ParamUse use = ParamUse::problem;
  Json fallback;
  std::string follows;
  double low = 0, high = 0;
  std::int64_t multiple_of = 0;
  double jitter = 0;
  Strings choices;

  // "a whole number from 1 to 1024"
  std::string valid_values() const;
};

struct BufferSpec {
  std::string name;
  Element element = Element::f32;
  Role role = Role::in;
  Parts fill = Parts::none, reference = Parts::none;
};

struct VariantSpec {
  std::string name, help;
  Backend backend = Backend::serial;
  Memory memory = Memory::host;
  bool many_gpus = false;
  int capability = 0;
  std::string source, openmp_source;
  Strings knobs, libraries;
};

// A loaded plugin: what it declares, and the functions that Problem calls.
struct Lab {
  std::string name, title, unit;
  Signature signature;
  std::vector<ParamSpec> params;
  std::vector<BufferSpec> buffers;
  std::vector<VariantSpec> variants;
  fs::path file;
  gpulab_lab functions{};
  std::shared_ptr<void> library;

  // Beside the plugin: the variants' modules, lab.yaml, the handout, starters and data.
  fs::path folder() const { return file.parent_path() / name; }
  // The parameters that a config may set.
  Strings settable() const;
};

using LabPointer = std::shared_ptr<const Lab>;

// Throws, with the file's name and the cause, if it is no plugin, is of a newer ABI or declares
// nonsense.
LabPointer load_plugin(const fs::path& file);

}  // namespace gpulab
