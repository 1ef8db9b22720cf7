// From a shared library to a Lab, trusting nothing that it declares.
#include <boost/dll/shared_library.hpp>
#include <cstring>

#include "base/error.hpp"
#include "base/process.hpp"
#include "plugin/declarations.hpp"
#include "plugin/image_file.hpp"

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

Field read_field(const gpulab_field* pointer) {
  const auto raw = widened(pointer);
  return {.name = text_of(raw.name),
          .element = enum_of(raw.element, Element::bf16),
          .offset = raw.offset};
}

BufferSpec read_buffer(const gpulab_buffer* pointer) {
  const auto raw = widened(pointer);
  BufferSpec buffer{.name = text_of(raw.name),
                    .role = enum_of(raw.role, Role::returned),
                    .fill = enum_of(raw.fill, Parts::whole),
                    .reference = enum_of(raw.reference, Parts::whole),
                    .length = text_of(raw.length),
                    .any_order = raw.any_order != 0,
                    .by_value = raw.role == GPULAB_RETURNED};
  if (raw.element != GPULAB_STRUCT_OF_FIELDS) {
    buffer.fields[0].element = enum_of(raw.element, Element::bf16);
    buffer.element_bytes = size_of(buffer.fields[0].element);
    return buffer;
  }
  buffer.fields = read_list(raw.fields, read_field);
  buffer.element_bytes = raw.struct_bytes;
  const auto lies_within = [&](const Field& field) {
    return !field.name.empty() && field.offset < buffer.element_bytes &&
           size_of(field.element) <= buffer.element_bytes - field.offset;
  };
  if (buffer.fields.empty() || !std::ranges::all_of(buffer.fields, lies_within))
    throw Error("the struct in {} needs fields, each with a name and within it", buffer.name);
  return buffer;
}

FunctionSpec read_function(const gpulab_function* pointer) {
  const auto raw = widened(pointer);
  FunctionSpec function{.signature = parse_signature(text_of(raw.signature)),
                        .returned = text_of(raw.returned),
                        .has_judge = raw.has_judge != 0};
  function.name = function.signature.function;
  if (raw.set_up) function.set_up = parse_signature(raw.set_up);
  if (raw.tear_down) function.tear_down = parse_signature(raw.tear_down);
  return function;
}

std::vector<FunctionSpec> read_functions(const gpulab_lab& raw) {
  if (raw.functions) return read_list(raw.functions, read_function);
  const gpulab_function only{
      .size = sizeof only, .has_judge = raw.judge != nullptr, .signature = raw.signature};
  return {read_function(&only)};
}

// A variant in C need not say so.
std::string usual_source(const std::string& name, Backend backend, const fs::path& lab_folder) {
  if (backend == Backend::cuda) return name + ".cu";
  const fs::path stem = lab_folder / "variants" / name;
  const bool is_c = !fs::exists(stem.string() + ".cpp") && fs::exists(stem.string() + ".c");
  return name + (is_c ? ".c" : ".cpp");
}

VariantSpec read_variant(const gpulab_variant* pointer, const fs::path& lab_folder) {
  const auto raw = widened(pointer);
  const auto backend = enum_of(raw.backend, Backend::openacc);
  const std::string name = text_of(raw.name);
  return {.name = name,
          .help = text_of(raw.help),
          .backend = backend,
          .memory = enum_of(raw.memory, Memory::device),
          .many_gpus = raw.many_gpus != 0,
          .capability = static_cast<int>(raw.capability),
          .only_capability = raw.only_capability != 0,
          .tensor_products = static_cast<int>(raw.tensor_products),
          .below = text_of(raw.builds_on),
          .source = raw.source ? raw.source : usual_source(name, backend, lab_folder),
          .openmp_source = text_of(raw.openmp_source),
          .knobs = read_list(raw.knobs, text_of),
          .libraries = read_list(raw.libraries, text_of),
          .functions = read_list(raw.functions, text_of),
          .further_sources = read_list(raw.further_sources, text_of)};
}

Lab read_declarations(const gpulab_lab& raw, const fs::path& file) {
  if (!raw.prepare || !raw.fill || !raw.reference) throw Error("it lacks one of its functions");
  Lab lab{.name = text_of(raw.name),
          .title = text_of(raw.title),
          .unit = text_of(raw.unit),
          .order = raw.order,
          .functions = read_functions(raw),
          .params = read_list(raw.parameters, read_param),
          .first_headers = read_list(raw.headers, text_of),
          .file = fs::absolute(file).lexically_normal(),
          .plugin = raw};
  lab.variants = read_list(raw.variants, [&](const gpulab_variant* variant) {
    return read_variant(variant, lab.folder());
  });
  lab.headers = read_lab_headers(lab.folder());
  std::vector<BufferSpec> buffers = read_list(raw.buffers, read_buffer);
  for (BufferSpec& buffer : buffers) buffer.number = static_cast<std::uint32_t>(lab.buffer_count++);
  settle_declarations(lab, buffers);
  return lab;
}

const char* read_image_for_plugin(const char* path, void* to,
                                  void (*take)(void*, std::uint32_t, std::uint32_t,
                                               const std::uint8_t*)) {
  thread_local std::string message;
  try {
    const Picture picture = read_picture(path);
    take(to, static_cast<std::uint32_t>(picture.height), static_cast<std::uint32_t>(picture.width),
         picture.rgba.data());
    return nullptr;
  } catch (const std::exception& error) {
    message = error.what();
    return message.c_str();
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
  const auto& exported = library->get<const gpulab_plugin_entry>("gpulab_plugin");
  if (exported.abi_version > GPULAB_ABI_VERSION) {
    throw Error(
        "it needs plugin ABI {}, and this gpulab has {}. Update gpulab, or rebuild the plugin "
        "against this one.",
        exported.abi_version, GPULAB_ABI_VERSION);
  }
  static const gpulab_services services{sizeof services, read_image_for_plugin};
  if (const auto offer = widened(&exported).offer) offer(&services);
  const gpulab_lab* described = nullptr;
  if (const char* message = exported.describe(&described)) throw Error("{}", message);
  Lab lab = read_declarations(widened(described), file);
  lab.library = library;
  return std::make_shared<const Lab>(std::move(lab));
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
