#include "plugin/lab.hpp"

#include <array>
#include <cmath>

#include "base/translation.hpp"
#include "base/units.hpp"
#include "base/utf8.hpp"

namespace gpulab {

std::string name_of(ParamType type) {
  return std::array{"integer", "real", "choice", "file"}.at(static_cast<std::size_t>(type));
}

std::string name_of(Role role) {
  return std::array{"in", "out", "zeroed out", "in-out", "scratch", "overwritable", "returned"}.at(
      static_cast<std::size_t>(role));
}

std::string name_of(Backend backend) {
  return std::array{"serial", "openmp", "cuda", "openacc"}.at(static_cast<std::size_t>(backend));
}

std::string name_of(Memory memory) {
  return std::array{"host", "pinned", "device"}.at(static_cast<std::size_t>(memory));
}

std::string ParamSpec::valid_values() const {
  if (type == ParamType::choice) return translatable("one of {}", join(choices));
  if (type == ParamType::file) return msgid("a file");
  if (type == ParamType::real) return translatable("a number from {:g} to {:g}", low, high);
  const std::string least = format_count(std::llround(low)),
                    most = format_count(std::llround(high));
  return multiple_of > 1 ? translatable("a multiple of {} from {} to {}", multiple_of, least, most)
                         : translatable("a whole number from {} to {}", least, most);
}

bool BufferSpec::has_padding() const {
  std::size_t bytes = 0;
  for (const Field& field : fields) bytes += size_of(field.element);
  return bytes < element_bytes;
}

bool BufferSpec::has_only(Element element) const {
  return std::ranges::count(fields, element, &Field::element) == std::ssize(fields);
}

bool BufferSpec::has_only_floats() const {
  return std::ranges::all_of(fields, is_floating, &Field::element);
}

std::vector<Signature> FunctionSpec::signatures() const {
  std::vector<Signature> all = {signature};
  for (const auto& untimed : {set_up, tear_down}) {
    if (untimed) all.push_back(*untimed);
  }
  return all;
}

Strings VariantSpec::other_sources() const {
  Strings all = further_sources;
  if (!openmp_source.empty()) all.push_back(openmp_source);
  return all;
}

Interface Lab::interface_of(const VariantSpec& variant) const {
  Interface interface{.first_headers = first_headers, .headers = headers};
  for (const std::string& function : variant.functions) {
    for (const Signature& signature : find_named(functions, function)->signatures()) {
      // Two functions may share a set-up.
      if (std::ranges::count(interface.functions, signature.function, &Signature::function) == 0)
        interface.functions.push_back(signature);
    }
  }
  const auto note = [&](const Signature::Type& used) {
    interface.has_narrow_floats |= used.element && is_narrow_float(*used.element);
    interface.has_cuda_vectors |= is_cuda_vector(used.type);
  };
  for (const FunctionSpec& function : functions) {
    for (const Signature& signature : function.signatures()) {
      note(signature.result);
      std::ranges::for_each(signature.arguments, note);
    }
  }
  return interface;
}

std::map<std::string, std::string> read_lab_headers(const fs::path& lab_folder) {
  std::map<std::string, std::string> headers;
  const fs::path folder = lab_folder / "include";
  std::error_code has_none;
  for (const auto& entry : fs::recursive_directory_iterator(folder, has_none)) {
    if (!entry.is_regular_file()) continue;
    const std::string name = entry.path().lexically_relative(folder);
    std::string text = read_file(entry);
    text = without_byte_order_mark(text);  // it may stand only at a file's start
    headers[name] = fmt::format(
        "/* The lab's own header. gpulab builds with the lab's copy, so a change here does "
        "nothing. "
        "*/\n#ifndef GPULAB_HEADER_{0}\n#define GPULAB_HEADER_{0}\n{1}\n#endif\n",
        sha256(name).substr(0, 8), text);
  }
  return headers;
}

Strings Lab::settable() const {
  Strings names;
  for (const auto& param : params) {
    if (param.use != ParamUse::derived) names.push_back(param.name);
  }
  return names;
}

}  // namespace gpulab
