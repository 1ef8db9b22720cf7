#include "plugin/declarations.hpp"

#include <set>

#include "base/error.hpp"

namespace gpulab {
namespace {

using BufferSpecs = std::vector<BufferSpec>;

void require_plain_and_distinct(const Strings& names) {
  std::set<std::string> seen;
  for (const auto& name : names) {
    if (name.empty() || safe_name(name) != name)
      throw Error("the name \"{}\" may hold only letters, digits, _ and -", name);
    if (!seen.insert(name).second) throw Error("it declares \"{}\" twice", name);
  }
}

bool names_buffer(const FunctionSpec& function, const std::string& buffer) {
  return function.returned == buffer ||
         std::ranges::any_of(function.signatures(), [&](const Signature& signature) {
           return find_named(signature.arguments, buffer) != nullptr;
         });
}

// One that no function names may serve the references of any.
void share_buffers(Lab& lab, const BufferSpecs& buffers) {
  for (const BufferSpec& buffer : buffers) {
    const auto names_it = [&](const FunctionSpec& f) { return names_buffer(f, buffer.name); };
    const bool is_named = std::ranges::any_of(lab.functions, names_it);
    if (!is_named && is_output(buffer.role))
      throw Error("the output {} is no function's argument", buffer.name);
    for (FunctionSpec& function : lab.functions) {
      if (!is_named || names_it(function)) function.buffers.push_back(buffer);
    }
  }
}

bool has_type(const BufferSpec& buffer, const Signature::Type& type) {
  return !type.element || buffer.has_only(*type.element);
}

void settle_argument(const Lab& lab, FunctionSpec& function, const Signature::Argument& argument,
                     const Strings& known) {
  BufferSpec* buffer = find_named(function.buffers, argument.name);
  const ParamSpec* param = find_named(lab.params, argument.name);
  if (!buffer && !param)
    throw Error("the argument {} is no parameter or buffer. It has: {}.", argument.name,
                join(known));
  if (param) {
    if (argument.pointer && !param->fallback.is_string())
      throw Error("the argument {} has another type than the parameter of that name",
                  argument.name);
    return;
  }
  const bool is_struct_by_value =
      !argument.pointer && !argument.element && buffer->is_struct() && buffer->role == Role::in;
  if (!has_type(*buffer, argument) || buffer->role == Role::returned ||
      (!argument.pointer && !is_struct_by_value))
    throw Error("the argument {} has another type than the buffer of that name", argument.name);
  buffer->by_value |= is_struct_by_value;
}

void require_sound_result(const FunctionSpec& function) {
  const Signature::Type& result = function.signature.result;
  const BufferSpec* returned = find_named(function.buffers, function.returned);
  if (result.pointer) throw Error("{} returns a pointer, which cannot be judged", function.name);
  if (function.signature.returns_value() && !returned)
    throw Error("{} returns a value. Declare it, as in function(...).returns<{}>(\"result\")",
                function.name, result.type);
  if (!returned) return;
  if (!function.signature.returns_value() || !has_type(*returned, result) ||
      (result.element && returned->is_struct()))
    throw Error("{} returns {}, and {} is declared with another type", function.name, result.type,
                returned->name);
}

// Work that is done there is not timed, so it must have no way to the result.
void require_sound_untimed(const FunctionSpec& function, const Signature& untimed) {
  if (untimed.returns_value()) throw Error("{} must return void", untimed.function);
  for (const auto& argument : untimed.arguments) {
    const BufferSpec* buffer = find_named(function.buffers, argument.name);
    if (buffer && buffer->role != Role::in && buffer->role != Role::scratch)
      throw Error(
          "{} is not timed, so it may have only scratch and inputs that stay as they are, "
          "and not {}",
          untimed.function, buffer->name);
  }
}

void require_sound_buffer(const FunctionSpec& function, const BufferSpec& buffer) {
  if (is_input(buffer.role) && buffer.fill == Parts::none)
    throw Error("the input {} needs uniform() or fill()", buffer.name);
  if (is_output(buffer.role) && buffer.reference == Parts::none && !function.has_judge)
    throw Error("the output {} needs expect(), or the lab a judge()", buffer.name);
  if ((buffer.any_order || !buffer.length.empty()) && !is_output(buffer.role))
    throw Error("{} is no output, so length() and any_order() are not for it", buffer.name);
  if (buffer.length.empty()) return;
  const BufferSpec* count = find_named(function.buffers, buffer.length);
  if (!count || !is_output(count->role) || count->is_struct() || count->has_only_floats() ||
      !count->length.empty())
    throw Error("the length of {} must be an integer that {} returns or writes, and {} is not",
                buffer.name, function.name, buffer.length);
}

void settle_function(const Lab& lab, FunctionSpec& function, const Strings& known) {
  for (const Signature& signature : function.signatures()) {
    for (const auto& argument : signature.arguments)
      settle_argument(lab, function, argument, known);
    if (signature.text == function.signature.text) continue;
    if (find_named(lab.functions, signature.function))
      throw Error("it declares \"{}\" twice", signature.function);
    require_sound_untimed(function, signature);
  }
  require_sound_result(function);
  if (std::ranges::none_of(function.buffers, is_output, &BufferSpec::role))
    throw Error("it declares no output for {}", function.name);
  for (const BufferSpec& buffer : function.buffers) require_sound_buffer(function, buffer);
}

void settle_ladders(Lab& lab) {
  Strings earlier;
  std::string last_on_cpu, last_on_gpu;
  for (VariantSpec& variant : lab.variants) {
    if (!variant.below.empty() && !has(earlier, variant.below))
      throw Error("the variant {} builds on \"{}\", which is not declared before it", variant.name,
                  variant.below);
    std::string& last = needs_gpu(variant.backend) ? last_on_gpu : last_on_cpu;
    if (variant.below.empty()) variant.below = last;
    last = earlier.emplace_back(variant.name);
  }
}

void settle_variant(const Lab& lab, VariantSpec& variant) {
  if (variant.memory != Memory::host && !needs_gpu(variant.backend)) {
    throw Error("the variant {} runs on the CPU, so it cannot have {} buffers", variant.name,
                name_of(variant.memory));
  }
  if ((variant.only_capability || variant.tensor_products > 0) && !needs_gpu(variant.backend))
    throw Error("the variant {} runs on the CPU, which has no tensor cores or compute capability",
                variant.name);
  constexpr int oldest = 50, far_newer_than_any = 300;
  if (variant.only_capability &&
      (variant.capability < oldest || variant.capability > far_newer_than_any))
    throw Error("the variant {} names a compute capability that no GPU has. 9.0 is written (9, 0).",
                variant.name);
  for (const std::string& function : variant.functions) {
    if (!find_named(lab.functions, function))
      throw Error("the variant {} defines \"{}\", which is no function of the lab. It has: {}.",
                  variant.name, function, join(names_of(lab.functions)));
  }
  Strings defined = names_of(lab.functions);
  if (!variant.functions.empty())
    std::erase_if(defined, [&](const std::string& name) { return !has(variant.functions, name); });
  variant.functions = defined;
  Strings files = variant.further_sources;
  files.push_back(safe_name(fs::path(variant.source).filename().string()));
  require_plain_and_distinct(files);
  for (const fs::path file : files) {
    if (variant.backend == Backend::cuda && file.extension() == ".c" && files.size() > 1)
      throw Error("every file of the variant {} is compiled as CUDA, so {} cannot be C",
                  variant.name, file.string());
  }
}

void add_function_param(Lab& lab) {
  if (find_named(lab.params, function_param))
    throw Error("a lab of several functions gets the parameter \"{}\" from gpulab", function_param);
  if (lab.variants[0].functions.size() < lab.functions.size())
    throw Error("its first variant, {}, is the baseline, and so must define every function",
                lab.variants[0].name);
  // Last, since the plugin finds its own by their places.
  lab.params.push_back({.name = function_param,
                        .help = "which is called; a run times each",
                        .type = ParamType::choice,
                        .fallback = lab.functions[0].name,
                        .choices = names_of(lab.functions)});
}

}  // namespace

void settle_declarations(Lab& lab, const BufferSpecs& buffers) {
  Strings values = names_of(lab.params);
  append(values, names_of(buffers));
  for (const auto& names :
       {Strings{lab.name}, values, names_of(lab.variants), names_of(lab.functions)})
    require_plain_and_distinct(names);
  if (lab.functions.empty()) throw Error("it declares no function");
  if (lab.variants.empty()) throw Error("it declares no variant");
  for (const char* reserved : {"threads", "gpus"}) {
    if (find_named(lab.params, reserved))
      throw Error("\"{}\" is a config key of gpulab's, and cannot be a parameter", reserved);
  }
  for (const std::string& header : lab.first_headers) {
    if (!lab.headers.contains(header))
      throw Error("it declares the header {0}, and the lab has no include/{0}", header);
  }
  share_buffers(lab, buffers);
  for (FunctionSpec& function : lab.functions) settle_function(lab, function, values);
  for (VariantSpec& variant : lab.variants) settle_variant(lab, variant);
  settle_ladders(lab);
  if (lab.has_several_functions()) add_function_param(lab);
}

}  // namespace gpulab
