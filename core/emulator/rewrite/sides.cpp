// Which function a call means takes types to tell, and there are none here. So a name counts only
// if nothing else in the file or its headers has it, and all else is left to the run.
#include "emulator/rewrite/sides.hpp"

#include <fmt/format.h>

#include <map>

#include "emulator/rewrite/toolkit_headers.hpp"

namespace gpulab {
namespace {

using FunctionNames = std::set<std::string_view>;

// What the functions of one name are.
struct Overloads {
  bool on_host = false, on_gpu = false, kernel = false;
};

class Sides {
 public:
  Sides(const Tokens& tokens, const std::vector<Declaration>& declarations) : tokens_(tokens) {
    for (const auto& d : declarations) d.function.empty() ? note_variable(d) : note_function(d);
    for (const char* name : {"rand", "srand", "exit", "fprintf", "puts", "omp_get_thread_num",
                             "omp_get_num_threads", "gpulab_param", "gpulab_note"})
      functions_.try_emplace(name, Overloads{.on_host = true});
    functions_.try_emplace("__syncthreads", Overloads{.on_gpu = true});
    for (std::size_t t = 0; t < tokens_.size(); ++t) {
      // An object, a parameter or a type of that name may be what is called.
      if (!tokens_[t + 1].is_one_of({"(", "<"})) other_things_.insert(tokens_[t].text);
    }
  }

  std::string errors_in(const Declaration& d) const {
    std::string errors;
    if (d.kernel && !mentions_word(d.begin, *d.body, "void"))
      errors += error_at(tokens_[d.begin], "a kernel must return void");
    // A definition need not repeat what its declaration said, and a lambda may be for the GPU.
    const bool is_host_code = !d.on_gpu() && !functions_.at(d.function).on_gpu &&
                              !functions_.at(d.function).kernel &&
                              !mentions_word(*d.body, d.end, "__device__");
    for (std::size_t t = *d.body; t < d.end; ++t) {
      std::string error;
      if (d.on_gpu() && !d.host) error = misuse_on_gpu(d, t);  // for both sides nvcc only warns
      if (is_host_code) error = misuse_on_host(d, t);
      if (!error.empty()) errors += error_at(tokens_[t], error);
    }
    return errors;
  }

 private:
  void note_function(const Declaration& d) {
    Overloads& overloads = functions_[d.function];
    const bool is_on_both = d.member || d.is_constexpr || d.function == "operator" ||
                            tokens_.headers_mention(d.function);
    overloads.kernel |= d.kernel;
    overloads.on_gpu |= is_on_both || d.device;
    overloads.on_host |= is_on_both || d.host || !d.on_gpu();
  }

  void note_variable(const Declaration& d) {
    for (std::size_t t = d.begin; t < d.end && tokens_[t] != "="; t = tokens_.after(t)) {
      if (d.member || tokens_[t].is_one_of({"__device__", "__constant__", "__managed__",
                                            "__shared__", "constexpr", "typedef", "using"}))
        return;
      if (tokens_[t + 1] == "[" && mentions_word(d.begin, t, "const"))
        host_tables_.insert(tokens_[t].text);
    }
  }

  bool mentions_word(std::size_t begin, std::size_t end, std::string_view word) const {
    for (std::size_t t = begin; t < end; ++t) {
      if (tokens_[t] == word) return true;
    }
    return false;
  }

  // Not a member's, another namespace's, or one that is being declared.
  bool is_plain_use(std::size_t t) const {
    const Token& before = tokens_[t - 1];
    return tokens_[t].is_word() && !before.is_one_of({".", "->", "::"}) &&
           (!before.is_word() || before.is_one_of({"return", "else"}));
  }

  // Whether the function declares something of this name, or may: `float* table`, `a, table[4]`.
  bool may_be_hidden(const Declaration& d, std::string_view name) const {
    for (std::size_t t = d.begin; t < d.end; ++t) {
      if (tokens_[t] == name &&
          (t < *d.body || tokens_[t + 1] != "[" || !is_plain_use(t) || tokens_[t - 1] == ","))
        return true;
    }
    return d.member;
  }

  // Null unless the token is sure to name one of the file's functions.
  const Overloads* function_at(std::size_t t) const {
    const auto found = functions_.find(tokens_[t].text);
    const bool is_sure =
        found != functions_.end() && is_plain_use(t) && !other_things_.contains(tokens_[t].text);
    return is_sure ? &found->second : nullptr;
  }

  std::string misuse_on_gpu(const Declaration& d, std::size_t t) const {
    const std::string_view name = tokens_[t].text;
    if (name == "cout" || name == "cerr") return "GPU code cannot use streams. Print with printf";
    if (tokens_[t].is_one_of({"vector", "string", "map", "unordered_map", "list"}) &&
        tokens_[t - 1] == "::" && tokens_[t - 2] == "std" && tokens_[t + 1] != "::")
      return fmt::format(
          "GPU code cannot use std::{}. Give it a plain array, or a pointer to device memory",
          name);
    if (host_tables_.contains(name) && !may_be_hidden(d, name))
      return fmt::format(
          "GPU code cannot use the host's array '{}'. It may use __constant__ and __device__ ones",
          name);
    const Overloads* callee = function_at(t);
    if (!callee || callee->on_gpu || callee->kernel || tokens_[t + 1] != "(") return "";
    return fmt::format(
        "GPU code cannot call the host function '{}'. It may call __device__ functions", name);
  }

  std::string misuse_on_host(const Declaration& d, std::size_t t) const {
    const std::string_view name = tokens_[t].text;
    if (tokens_[t].is_one_of({"threadIdx", "blockIdx"}) && tokens_[t + 1] == "." &&
        is_plain_use(t) && !mentions_word(d.begin, *d.body, name))
      return fmt::format(
          "'{}' is a host function, and only GPU code has {}. A kernel is marked __global__",
          d.function, name);
    const Overloads* callee = function_at(t);
    if (!callee || callee->kernel) return "";
    if (opens_launch(tokens_, t + 1))
      return fmt::format(
          "'{}' is not a kernel, so it cannot be launched. A kernel is marked __global__", name);
    if (callee->on_host || tokens_[t + 1] != "(") return "";
    return fmt::format("host code cannot call the __device__ function '{}'", name);
  }

  const Tokens& tokens_;
  std::map<std::string_view, Overloads> functions_;
  FunctionNames other_things_, host_tables_;
};

}  // namespace

std::string error_at(const Token& token, std::string_view message) {
  return fmt::format("{}:{}: error: {}\n", token.file, token.line, message);
}

bool opens_launch(const Tokens& tokens, std::size_t t) {
  return tokens[t] == "<" && tokens[t + 1] == "<" && tokens[t + 2] == "<" &&
         tokens[t - 1] != "operator";
}

std::string errors_of_sides(const Tokens& tokens, const std::vector<Declaration>& declarations) {
  std::string errors;
  // Where the toolkit's headers are among the system's, g++ finds those that the emulator lacks.
  for (const Token& header : tokens.foreign_headers()) {
    if (const auto name = toolkit_header_at(header.text))
      errors += error_at(header, "not emulated: " + *name);
  }
  const Sides sides(tokens, declarations);
  for (const auto& d : declarations) {
    if (d.body) errors += sides.errors_in(d);
  }
  return errors;
}

}  // namespace gpulab
