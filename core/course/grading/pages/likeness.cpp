// An answer's shape is its row of tokens, with every name the same token. A token is the starter's
// if it lies in a run of eight that the starter's shape has too. Two answers are alike if they have
// one shape, and their names come back at the same places: `f(a, a)` is not `f(a, b)` renamed.
#include "course/grading/pages/likeness.hpp"

#include <array>
#include <map>
#include <set>

#include "course/comments.hpp"
#include "emulator/rewrite/tokens.hpp"

namespace gpulab {
namespace {

constexpr std::size_t run_length = 8, least_own_tokens = 25;

using Words = std::vector<std::string_view>;
using Run = std::array<std::string_view, run_length>;

constexpr std::string_view any_name = "name";

bool is_reserved(std::string_view word) {
  static const Strings words = split(
      "auto bool break case char const constexpr continue default define delete do double else "
      "float for if include inline int long new "
      "pragma return short sizeof static struct switch template typedef unsigned using void while "
      "__constant__ __device__ __global__ "
      "__shared__ __syncthreads blockDim blockIdx gridDim threadIdx",
      " ");
  return has(words, word);
}

bool is_in_name(unsigned char c) {
  return std::isalnum(c) != 0 || c == '_' || c == '$' || c >= 0x80;
}

struct Reading {
  Words spelled, shape;
};

void add_tokens(std::string_view code, Reading& tokens) {
  while (!code.empty()) {
    std::size_t length = gap_length(code);
    if (length == 0 && is_in_name(code[0])) {
      length = static_cast<std::size_t>(std::ranges::find_if_not(code, is_in_name) - code.begin());
      const std::string_view word = code.substr(0, length);
      const bool is_number = std::isdigit(static_cast<unsigned char>(word[0])) != 0;
      if (is_number) length = token_length(code);
      tokens.shape.push_back(is_number || is_reserved(word) ? code.substr(0, length) : any_name);
    } else if (length == 0) {
      length = token_length(code);
      tokens.shape.push_back(code[0] == '"' ? "text" : code.substr(0, length));
    }
    tokens.spelled.resize(tokens.shape.size(), code.substr(0, length));
    code.remove_prefix(length);
  }
}

// For each name, the place that brought it in. Each function, and each declaration in it, may be
// renamed by itself. A member, as in threadIdx.x, is not the variable of that name.
std::vector<std::size_t> origins_of_names(const Reading& tokens) {
  static const Strings types = split("auto bool char double float int long short unsigned", " ");
  std::map<std::string_view, std::size_t> known;
  std::vector<std::size_t> origins;
  int depth = 0;
  for (std::size_t t = 0; t < tokens.shape.size(); ++t) {
    const std::string_view token = tokens.shape[t], before = t > 0 ? tokens.shape[t - 1] : "";
    if (token == "{") ++depth;
    if (token == "}") --depth;
    if (depth == 0 && (token == "}" || token == ";")) known.clear();
    if (token != any_name || before == "." || before == "->") continue;
    if (before == any_name || has(types, before)) known.erase(tokens.spelled[t]);
    origins.push_back(known.try_emplace(tokens.spelled[t], t).first->second);
  }
  return origins;
}

Run run_at(const Words& shape, std::size_t start) {
  Run run;
  for (std::size_t t = 0; t < run_length; ++t) run.at(t) = shape[start + t];
  return run;
}

}  // namespace

Likeness likeness_of(const Strings& sources, const std::string& starter) {
  Reading answer, start;
  for (const auto& source : sources) add_tokens(source, answer);
  add_tokens(starter, start);
  const Words &shape = answer.shape, &given = start.shape;
  std::set<Run> given_runs;
  for (std::size_t t = 0; t + run_length <= given.size(); ++t) given_runs.insert(run_at(given, t));
  Likeness likeness;
  for (std::size_t t = 0, given_until = 0; t < shape.size(); ++t) {
    if (t + run_length <= shape.size() && given_runs.contains(run_at(shape, t)))
      given_until = t + run_length;
    if (t >= given_until) ++likeness.own_tokens;
  }
  if (likeness.own_tokens >= least_own_tokens)
    likeness.hash = sha256(join(shape, " ") + join(origins_of_names(answer)));
  return likeness;
}

}  // namespace gpulab
