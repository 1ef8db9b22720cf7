#pragma once

#include <cstdint>
#include <string_view>

namespace gpulab {

// Which form a language uses for `n` things, by a catalog's rule in C, such as "n != 1". Throws if
// the rule cannot be read.
std::size_t plural_form(std::string_view rule, std::int64_t n);

}  // namespace gpulab
