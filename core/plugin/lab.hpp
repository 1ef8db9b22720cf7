#pragma once

#include <gpulab/abi.h>

#include <map>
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
enum class Role : std::uint8_t { in, out, zeroed_out, in_out, scratch, overwritable, returned };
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
inline bool is_input(Role role) {
  return role == Role::in || role == Role::in_out || role == Role::overwritable;
}
inline bool is_output(Role role) {
  return role != Role::in && role != Role::scratch && role != Role::overwritable;
}

// The parameter that a lab of several functions gets, to say which is called.
inline constexpr const char* function_param = "function";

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
  std::uint32_t number = 0;  // in the plugin's list
  std::vector<Field> fields = {Field()};
  std::size_t element_bytes = sizeof(float);
  Role role = Role::in;
  Parts fill = Parts::none, reference = Parts::none;
  std::string length = {};  // the output that says how much of this one counts
  bool any_order = false;
  bool by_value = false;  // returned or passed so, and therefore never on a GPU

  bool is_struct() const { return !fields[0].name.empty(); }
  bool has_padding() const;
  bool has_only(Element element) const;
  bool has_only_floats() const;
  const std::byte* address_of(const void* data, std::size_t index, std::size_t field) const {
    return static_cast<const std::byte*>(data) + index * element_bytes + fields[field].offset;
  }
  double value_at(const void* data, std::size_t index, std::size_t field) const {
    return number_at(fields[field].element, address_of(data, index, field));
  }
};

struct FunctionSpec {
  std::string name;
  Signature signature;
  std::optional<Signature> set_up = {}, tear_down = {};
  std::string returned = {};  // a buffer
  bool has_judge = false;
  std::vector<BufferSpec> buffers = {};  // all but those that only other functions have

  // With its set-up and tear-down.
  std::vector<Signature> signatures() const;
};

struct VariantSpec {
  std::string name, help;
  Backend backend = Backend::serial;
  Memory memory = Memory::host;
  bool many_gpus = false;
  int capability = 0;
  bool only_capability = false;  // no later GPU runs it
  int tensor_products = 0;       // on tensor cores, for each of the lab's
  std::string below;             // the rung that it builds on, or ""
  std::string source, openmp_source;
  Strings knobs, libraries;
  Strings functions;        // that it defines
  Strings further_sources;  // beside the first

  bool runs_on(int gpus_capability) const {
    return only_capability ? gpus_capability == capability : gpus_capability >= capability;
  }
  // The emulator sees no library's kernels, and has none of one generation's own instructions.
  bool can_be_counted() const {
    return backend == Backend::cuda && libraries.empty() && !only_capability;
  }
  // All that are built with the first.
  Strings other_sources() const;
};

// What a module defines, and the lab's headers that it is built with.
struct Interface {
  std::vector<Signature> functions;
  Strings first_headers = {};                       // they go before its own code
  std::map<std::string, std::string> headers = {};  // the text of each, by its name
  // In any of the lab's functions, since a file may define more than it is asked for.
  bool has_narrow_floats = false, has_cuda_vectors = false;
};

// A loaded plugin: what it declares, and the functions that Problem calls.
struct Lab {
  std::string name, title, unit;
  std::int64_t order = 0;  // its place in a term, if it has one
  std::vector<FunctionSpec> functions;
  std::vector<ParamSpec> params;
  std::size_t buffer_count = 0;  // of all its functions
  std::vector<VariantSpec> variants;
  Strings first_headers;
  std::map<std::string, std::string> headers;  // all in its folder `include`
  fs::path file;
  gpulab_lab plugin{};
  std::shared_ptr<void> library;

  // Beside the plugin: the variants' modules, lab.yaml, the handout, starters and data.
  fs::path folder() const { return file.parent_path() / name; }
  // The parameters that a config may set.
  Strings settable() const;
  bool has_several_functions() const { return functions.size() > 1; }
  Interface interface_of(const VariantSpec& variant) const;
};

using LabPointer = std::shared_ptr<const Lab>;

// Throws, with the file's name and the cause, if it is no plugin, is of a newer ABI or declares
// nonsense.
LabPointer load_plugin(const fs::path& file);

// The headers in a lab's folder as students and builds get them. Each has a guard, so that the
// copy in a workspace, whatever has become of it, gives way to the lab's.
std::map<std::string, std::string> read_lab_headers(const fs::path& lab_folder);

}  // namespace gpulab
