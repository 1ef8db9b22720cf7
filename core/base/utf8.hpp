#pragma once

#include <string>
#include <string_view>

namespace gpulab {

bool is_utf8(const std::string& bytes);

// Bytes that are not UTF-8 become U+FFFD.
std::string as_utf8(const std::string& bytes);

std::string without_byte_order_mark(std::string_view text);

// Without what an editor may add by itself: a byte order mark and carriage returns.
std::string without_editors_marks(std::string_view text);

}  // namespace gpulab
