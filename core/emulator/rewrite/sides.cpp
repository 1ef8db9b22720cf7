#include "emulator/rewrite/sides.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace gpulab {
namespace {

using Names = std::set<std::string_view>;

// Where some function of each name can be called. A name that both sides have is never complained
// about.
struct Callable {
  Names on_host = {"rand",
                   "srand",
                   "exit",
                   "fprintf",
                   "puts",
                   "omp_get_thread_num",
                   "omp_get_num_threads",
                   "gpulab_param",
                   "gpulab_note"};
  Names on_gpu = {"__syncthreads"};
};

Callable callable_names(const std::vector<Declaration>& declarations) {
  Callable callable;
  for (const auto& d : declarations) {
    if (d.function.empty()) continue;
    // Telling which member is meant takes types. So does telling min from CUDA's own.
    const bool both = d.member || d.is_constexpr || d.kernel || d.function == "operator" ||
                      d.function == "min" || d.function == "max";
    if (both || d.device) callable.on_gpu.insert(d.function);
    if (both || d.host || !d.device) callable.on_host.insert(d.function);
  }
  return callable;
}

bool is_plain_call(const Tokens& tokens, std::size_t t) {
  const Token& before = tokens[t - 1];
  return tokens[t].is_word() && tokens[t + 1] == "(" && before != "." && before != "->" &&
         before != "::" && (!before.is_word() || before == "return" || before == "else");
}

std::string_view missing_feature(const Tokens& tokens, std::size_t t) {
  const Token& token = tokens[t];
  if (token == "asm" || token == "__asm__" || token == "__asm") return "inline PTX";
  if ((token == "new" && tokens[t + 1] != "(") || (token == "malloc" && is_plain_call(tokens, t)))
    return "allocating memory in a kernel";
  if (opens_launch(tokens, t)) return "launching a kernel from a kernel";
  return "";
}

bool has_device_lambda(const Tokens& tokens, const Declaration& d) {
  for (std::size_t t = *d.body; t < d.end; ++t) {
    if (tokens[t] == "__device__") return true;
  }
  return false;
}

std::string errors_in(const Tokens& tokens, const Declaration& d, const Callable& callable,
                      bool on_gpu) {
  std::string errors;
  Names locals;  // a lambda or a parameter may hide a function
  for (std::size_t t = d.begin; t < d.end; ++t) {
    const std::string_view name = tokens[t].text;
    if (t < *d.body || tokens[t + 1] == "=") locals.insert(name);
    if (t < *d.body) continue;
    if (const auto feature = on_gpu ? missing_feature(tokens, t) : ""; !feature.empty())
      errors += error_at(tokens[t], fmt::format("not emulated: {}", feature));
    if (d.host && on_gpu) continue;  // nvcc only warns
    if (on_gpu && (name == "cout" || name == "cerr"))
      errors += error_at(tokens[t], "GPU code cannot use streams. Print with printf");
    if (!is_plain_call(tokens, t) || locals.contains(name) ||
        callable.on_gpu.contains(name) == callable.on_host.contains(name))
      continue;
    if (on_gpu && callable.on_host.contains(name))
      errors += error_at(
          tokens[t],
          fmt::format(
              "GPU code cannot call the host function '{}'. It may call __device__ functions",
              name));
    if (!on_gpu && callable.on_gpu.contains(name))
      errors += error_at(tokens[t],
                         fmt::format("host code cannot call the __device__ function '{}'", name));
  }
  return errors;
}

}  // namespace

std::string error_at(const Token& token, std::string_view message) {
  return fmt::format("{}:{}: error: {}\n", token.file, token.line, message);
}

bool opens_launch(const Tokens& tokens, std::size_t t) {
  return tokens[t] == "<" && tokens[t + 1] == "<" && tokens[t + 2] == "<" &&
         tokens[t - 1] != "operator";
}

std::string errors_of_sides(const Tokens& tokens, const std::vector<Declaration>& declarations) {
  const Callable callable = callable_names(declarations);
  Names declared_for_gpu;  // a definition need not repeat what its declaration said
  std::string errors;
  for (const auto& d : declarations) {
    if (d.on_gpu()) declared_for_gpu.insert(d.function);
    if (!d.body ||
        (!d.on_gpu() && (declared_for_gpu.contains(d.function) || has_device_lambda(tokens, d))))
      continue;
    errors += errors_in(tokens, d, callable, d.on_gpu());
  }
  return errors;
}

}  // namespace gpulab
