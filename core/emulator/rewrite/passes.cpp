#include "emulator/rewrite/passes.hpp"

#include <fmt/format.h>

#include <map>
#include <utility>

#include "emulator/rewrite/outline.hpp"

namespace gpulab {
namespace {

// A declaration, by what stands before its body or value, and by how many alike came before it.
using Identity = std::pair<std::string, int>;

struct Pass {
  explicit Pass(std::string_view whole) : tokens(whole), declarations(outline(tokens)) {
    std::map<std::string, int> seen;
    for (const Declaration& d : declarations) {
      std::string head;
      for (std::size_t t = d.begin; t < d.body.value_or(d.end) && tokens[t] != "="; ++t) {
        if (!tokens[t].is_one_of({"__host__", "__device__", "__constant__", "inline"}))
          head += fmt::format("{} ", tokens[t].text);
      }
      identities.emplace_back(head, seen[head]++);
    }
  }

  // As it stands in the text, and at its own lines wherever it is put.
  std::string text_of(std::size_t first, std::size_t last) const {
    if (last < first || last >= tokens.size()) return "";
    return line_marker_for(tokens[first]) +
           std::string(tokens[first].text.begin(), tokens[last].text.end());
  }
  std::string spelled(const Declaration& d) const { return tokens.spelled(d.begin, d.end); }

  Tokens tokens;
  std::vector<Declaration> declarations;
  std::vector<Identity> identities;
};

// What takes the place of the host's form of a declaration that is for the GPU too.
std::string merged_declaration(const Pass& host, const Declaration& on_host, const Pass& gpu,
                               const Declaration& on_gpu) {
  if (!on_gpu.host || !on_gpu.body || !on_host.body) return gpu.text_of(on_gpu.begin, on_gpu.end);
  return fmt::format(
      "{} if (::gpulab_emulator::is_on_gpu()) {} else {} "
      "}}",
      gpu.text_of(on_gpu.begin, *on_gpu.body), gpu.text_of(*on_gpu.body, on_gpu.end),
      host.text_of(*on_host.body, on_host.end));
}

}  // namespace

std::string merge_passes(std::string_view for_host, std::string_view for_gpu) {
  if (for_host == for_gpu) return std::string(for_host);
  const Pass host(for_host), gpu(for_gpu);
  std::map<Identity, const Declaration*> hosts;
  for (std::size_t d = 0; d < host.declarations.size(); ++d)
    hosts[host.identities[d]] = &host.declarations[d];

  std::string merged, only_for_gpu;
  const char* copied = for_host.begin();
  for (std::size_t d = 0; d < gpu.declarations.size(); ++d) {
    const Declaration& on_gpu = gpu.declarations[d];
    const auto match = hosts.find(gpu.identities[d]);
    const Declaration* on_host = match == hosts.end() ? nullptr : match->second;
    if (!on_host) {
      only_for_gpu += gpu.text_of(on_gpu.begin, on_gpu.end);
      continue;
    }
    if (on_host->end >= host.tokens.size() || host.tokens[on_host->begin].text.begin() < copied)
      continue;
    const Token &first = host.tokens[on_host->begin], &last = host.tokens[on_host->end];
    const bool is_for_gpu =
        on_gpu.on_gpu() || gpu.spelled(on_gpu).find("__constant__") != std::string::npos;
    const bool differs = is_for_gpu && gpu.spelled(on_gpu) != host.spelled(*on_host);
    if (!differs && only_for_gpu.empty()) continue;
    // What only the GPU has goes before the next declaration that both have.
    merged.append(copied, first.text.begin());
    merged += std::exchange(only_for_gpu, "");
    merged += differs ? merged_declaration(host, *on_host, gpu, on_gpu)
                      : host.text_of(on_host->begin, on_host->end);
    merged += line_marker_for(last);
    copied = last.text.end();
  }
  return merged.append(copied, for_host.end()) + only_for_gpu;
}

}  // namespace gpulab
