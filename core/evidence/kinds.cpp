#include "evidence/kinds.hpp"

#include "base/text.hpp"

#define GPULAB_KIND_SPELLING(name) #name,

namespace gpulab {

std::string name_of(Kind kind) {
  static constexpr std::array spellings{GPULAB_KINDS(GPULAB_KIND_SPELLING)};
  return replace_all(spellings.at(static_cast<std::size_t>(kind)), "_", "-");
}

}  // namespace gpulab
