#include "work/confinement.hpp"

#include <random>

#include "base/error.hpp"
#include "base/places.hpp"
#include "base/text.hpp"

namespace gpulab {
namespace {

fs::path token_file(const fs::path& workspace) { return workspace / ".gpulab/token"; }

// The token tells this workspace from another that is later unpacked in its place.
fs::path mark_of_ownership(const fs::path& workspace) {
  constexpr std::uintmax_t longest_token = 100;
  return cache_folder() / "workspaces" /
         sha256(read_file(token_file(workspace), longest_token) +
                fs::canonical(workspace).string());
}

}  // namespace

bool lies_within(const fs::path& file, const fs::path& folder) {
  std::error_code unresolved;
  const fs::path way = fs::relative(fs::absolute(file), fs::absolute(folder), unresolved);
  return !way.empty() && *way.begin() != "..";
}

void note_as_own(const fs::path& workspace) {
  if (is_own(workspace) || !lies_within(token_file(workspace), workspace)) return;
  try {
    std::random_device random;
    write_file(token_file(workspace), fmt::format("{:x}{:x}{:x}\n", random(), random(), random()));
    write_file(mark_of_ownership(workspace), "");
  } catch (const Error&) {
    return;  // it is read-only, and can be checked all the same
  }
}

bool is_own(const fs::path& workspace) {
  try {
    return fs::is_regular_file(token_file(workspace)) && fs::exists(mark_of_ownership(workspace));
  } catch (const Error&) {
    return false;
  }
}

}  // namespace gpulab
