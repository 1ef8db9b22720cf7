#pragma once

#include <string>

namespace gpulab {

bool is_utf8(const std::string& bytes);

// Bytes that are not UTF-8 become U+FFFD.
std::string as_utf8(const std::string& bytes);

// Without what an editor may add by itself: a byte order mark and carriage returns.
std::string without_editors_marks(std::string text);

}  // namespace gpulab
