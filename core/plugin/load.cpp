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

ParamSpec read_param(const gpulab_parameter* pointer) {
  const auto raw = widened(pointer);
  const auto type = enum_of(raw.type, ParamType::file);
  const Json fallback = type == ParamType::integer ? Json(raw.fallback.integer)
                        : type == ParamType::real  ? Json(raw.fallback.real)
                                                   : Json(text_of(raw.fallback.text));
  return {text_of(raw.name),
          text_of(raw.help),
          type,
          enum_of(raw.use, ParamUse::derived),
          fallback,
          text_of(raw.follows),
          std::max(raw.low, type == ParamType::integer ? -9e18 : raw.low),
          std::min(raw.high, type == ParamType::integer ? 9e18 : raw.high),
          raw.multiple_of,
          raw.jitter,
          read_list(raw.choices, text_of)};
}

BufferSpec read_buffer(const gpulab_buffer* pointer) {
  const auto raw = widened(pointer);
  return {text_of(raw.name), enum_of(raw.element, Element::f64), enum_of(raw.role, Role::scratch),
          enum_of(raw.fill, Parts::whole), enum_of(raw.reference, Parts::whole)};
}

VariantSpec read_variant(const gpulab_variant* pointer) {
  const auto raw = widened(pointer);
  const auto backend = enum_of(raw.backend, Backend::openacc);
  const std::string name = text_of(raw.name);
  return {name,
          text_of(raw.help),
          backend,
          enum_of(raw.memory, Memory::device),
          raw.many_gpus != 0,
          static_cast<int>(raw.capability),
          raw.source ? raw.source : name + (backend == Backend::cuda ? ".cu" : ".cpp"),
          text_of(raw.openmp_source),
          read_list(raw.knobs, text_of),
          read_list(raw.libraries, text_of)};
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

LabPointer load_here(const fs::path& file) {
  std::shared_ptr<boost::dll::shared_library> library;
  try {
    library = std::make_shared<boost::dll::shared_library>(
        boost::dll::fs::path(fs::absolute(file).string()), boost::dll::load_mode::rtld_now);
  } catch (const std::exception& error) {
    const std::string cause = error.what();  // wraps the loader's own words in Boost's
    const std::size_t begin = cause.find("dlerror: "), end = cause.rfind("): ");
    throw Error("it cannot be loaded ({})", begin < end && end != std::string::npos
                                                ? cause.substr(begin + 9, end - begin - 9)
                                                : cause);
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
  auto lab = std::make_shared<const Lab>(
      Lab{text_of(raw.name), text_of(raw.title), text_of(raw.unit),
          parse_signature(text_of(raw.signature)), read_list(raw.parameters, read_param),
          read_list(raw.buffers, read_buffer), read_list(raw.variants, read_variant),
          fs::absolute(file).lexically_normal(), raw, library});
  require_sense(*lab);
  return lab;
}

}  // namespace

LabPointer load_plugin(const fs::path& file) {
  // Loading runs the library's own code, so a throwaway process goes first.
  const Finished trial = run_forked([&] { return load_here(file)->name; }, 20);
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
