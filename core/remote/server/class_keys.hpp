// From a roster to the lines of authorized_keys that let its students in.
#pragma once

#include "plugin/catalog.hpp"
#include "remote/server/terms.hpp"

namespace gpulab::remote {

// The roster is a CSV file with a column of public keys, or a folder of NAME.pub. A student with no
// key is named and left out. Throws for a key that is damaged, private, or two students'.
std::string authorized_keys_for(const fs::path& roster, const std::string& encoding,
                                const Limits& limits, const Warn& warn);

}  // namespace gpulab::remote
