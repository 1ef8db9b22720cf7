// From a shared library to a Lab, trusting nothing that it declares.
#include <boost/dll/shared_library.hpp>
#include <cstring>
#include <set>

#include "base/error.hpp"
#include "base/process.hpp"
#include "plugin/lab.hpp"

namespace gpulab {
namespace {

// A plugin built against an older header has shorter structs.
template <class Raw>
Raw widened(const Raw* raw) {
  Raw copy{};
  std::memcpy(&copy, raw, std::min<std::size_t>(raw->size, sizeof copy));
  return copy;
}

std::string text_of(const char* text) { return text ? text : ""; }

template <class Raw, class F>
auto read_list(const Raw* const* list, F read) {
  std::vector<decltype(read(*list))> items;
  for (; list && *list; ++list) items.push_back(read(*list));
  return items;
}

template <class Enum>
Enum enum_of(std::uint32_t code, Enum last) {
  if (code > static_cast<std::uint32_t>(last))
    throw Error("it uses a feature that needs a newer gpulab");
  return static_cast<Enum>(code);
}

Json fallback_of(const gpulab_value& value, ParamType type) {
  if (type == ParamType::integer) return value.integer;
  if (type == ParamType::real) return value.real;
  return text_of(value.text);
}

ParamSpec read_param(const gpulab_parameter* pointer) {
  const auto raw = widened(pointer);
  const auto type = enum_of(raw.type, ParamType::file);
  const bool is_integer = type == ParamType::integer;
  return {.name = text_of(raw.name),
          .help = text_of(raw.help),
          .type = type,
          .use = enum_of(raw.use, ParamUse::derived),
          .fallback = fallback_of(raw.fallback, type),
          .follows = text_of(raw.follows),
          .low = is_integer ? std::max(raw.low, -max_integer_param) : raw.low,
          .high = is_integer ? std::min(raw.high, max_integer_param) : raw.high,
          .multiple_of = raw.multiple_of,
          .jitter = raw.jitter,
          .choices = read_list(raw.choices, text_of)};
}

BufferSpec read_buffer(const gpulab_buffer* pointer) {
  const auto raw = widened(pointer);
  return {.name = text_of(raw.name),
          .element = enum_of(raw.element, Element::f64),
          .role = enum_of(raw.role, Role::scratch),
          .fill = enum_of(raw.fill, Parts::whole),
          .reference = enum_of(raw.reference, Parts::whole)};
}

VariantSpec read_variant(const gpulab_variant* pointer) {
  const auto raw = widened(pointer);
  const auto backend = enum_of(raw.backend, Backend::openacc);
  const std::string name = text_of(raw.name);
  const std::string usual_source = name + (backend == Backend::cuda ? ".cu" : ".cpp");
  return {.name = name,
          .help = text_of(raw.help),
          .backend = backend,
          .memory = enum_of(raw.memory, Memory::device),
          .many_gpus = raw.many_gpus != 0,
          .capability = static_cast<int>(raw.capability),
          .source = raw.source ? raw.source : usual_source,
          .openmp_source = text_of(raw.openmp_source),
          .knobs = read_list(raw.knobs, text_of),
          .libraries = read_list(raw.libraries, text_of)};
}

void require_plain_and_distinct(const Strings& names) {
  std::set<std::string> seen;
  for (const auto& name : names) {
    if (name.empty() || safe_name(name) != name)
      throw Error("the name \"{}\" may hold only letters, digits, _ and -", name);
    if (!seen.insert(name).second) throw Error("it declares \"{}\" twice", name);
  }
}

void require_sense(const Lab& lab) {
  Strings values = names_of(lab.params);
  append(values, names_of(lab.buffers));
  for (const auto& names : {Strings{lab.name}, values, names_of(lab.variants)})
    require_plain_and_distinct(names);
  if (lab.variants.empty()) throw Error("it declares no variant");
  if (!lab.functions.prepare || !lab.functions.fill || !lab.functions.reference)
    throw Error("it lacks one of its functions");
  if (std::ranges::none_of(lab.buffers, is_output, &BufferSpec::role))
    throw Error("it declares no output");
  for (const char* reserved : {"threads", "gpus"}) {
    if (find_named(lab.params, reserved))
      throw Error("\"{}\" is a config key of gpulab's, and cannot be a parameter", reserved);
  }
  for (const auto& buffer : lab.buffers) {
    if (is_input(buffer.role) && buffer.fill == Parts::none)
      throw Error("the input {} needs uniform() or fill()", buffer.name);
    if (is_output(buffer.role) && buffer.reference == Parts::none && !lab.functions.judge) {
      throw Error("the output {} needs expect(), or the lab a judge()", buffer.name);
    }
  }
  for (const auto& variant : lab.variants) {
    if (variant.memory != Memory::host && !needs_gpu(variant.backend)) {
      throw Error("the variant {} runs on the CPU, so it cannot have {} buffers", variant.name,
                  name_of(variant.memory));
    }
  }
  for (const auto& argument : lab.signature.arguments) {
    const auto* buffer = find_named(lab.buffers, argument.name);
    const auto* param = find_named(lab.params, argument.name);
    if (!buffer && !param)
      throw Error("the argument {} is no parameter or buffer. It has: {}.", argument.name,
                  join(values));
    const bool fits =
        buffer ? argument.pointer && argument.element.value_or(buffer->element) == buffer->element
               : !argument.pointer || param->fallback.is_string();
    if (!fits)
      throw Error("the argument {} has another type than the {} of that name", argument.name,
                  buffer ? "buffer" : "parameter");
  }
}

// Boost wraps them in its own: "... (dlerror: WORDS): ...".
std::string loader_words(const std::string& message) {
  constexpr std::string_view label = "dlerror: ";
  const std::size_t begin = message.find(label), end = message.rfind("): ");
  if (begin >= end || end == std::string::npos) return message;
  return message.substr(begin + label.size(), end - begin - label.size());
}

LabPointer load_here(const fs::path& file) {
  std::shared_ptr<boost::dll::shared_library> library;
  try {
    library = std::make_shared<boost::dll::shared_library>(
        boost::dll::fs::path(fs::absolute(file).string()), boost::dll::load_mode::rtld_now);
  } catch (const std::exception& error) {
    throw Error("it cannot be loaded ({})", loader_words(error.what()));
  }
  if (!library->has("gpulab_plugin"))
    throw Error("it is no gpulab plugin: it does not export gpulab_plugin");
  const auto& entry = library->get<const gpulab_plugin_entry>("gpulab_plugin");
  if (entry.abi_version > GPULAB_ABI_VERSION) {
    throw Error(
        "it needs plugin ABI {}, and this gpulab has {}. Update gpulab, or rebuild the plugin "
        "against this one.",
        entry.abi_version, GPULAB_ABI_VERSION);
  }
  const gpulab_lab* described = nullptr;
  if (const char* message = entry.describe(&described)) throw Error("{}", message);
  const auto raw = widened(described);
  auto lab = std::make_shared<const Lab>(Lab{.name = text_of(raw.name),
                                             .title = text_of(raw.title),
                                             .unit = text_of(raw.unit),
                                             .signature = parse_signature(text_of(raw.signature)),
                                             .params = read_list(raw.parameters, read_param),
                                             .buffers = read_list(raw.buffers, read_buffer),
                                             .variants = read_list(raw.variants, read_variant),
                                             .file = fs::absolute(file).lexically_normal(),
                                             .functions = raw,
                                             .library = library});
  require_sense(*lab);
  return lab;
}

}  // namespace

LabPointer load_plugin(const fs::path& file) {
  // Loading runs the library's own code, so a throwaway process goes first.
  constexpr double patience_seconds = 20;
  const Finished trial = run_forked([&] { return load_here(file)->name; }, patience_seconds);
  if (trial.timed_out) throw Error("{}: it hangs while it is loaded", file.string());
  if (trial.signal != 0)
    throw Error("{}: it crashes while it is loaded ({})", file.string(), signal_name(trial.signal));
  if (!trial.ok() || trial.output.empty()) {
    throw Error("{}: {}", file.string(),
                trial.output.empty() ? "it calls exit while it is loaded" : trial.output);
  }
  return load_here(file);
}

}  // namespace gpulab
