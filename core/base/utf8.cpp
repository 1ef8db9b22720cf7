#include "base/utf8.hpp"

#include "base/json.hpp"

namespace gpulab {

bool is_utf8(const std::string& bytes) { return as_utf8(bytes) == bytes; }

// That is what writing them as JSON does.
std::string as_utf8(const std::string& bytes) {
  return Json::parse(dump(bytes)).get<std::string>();
}

std::string without_byte_order_mark(std::string_view text) {
  constexpr std::string_view mark = "\uFEFF";
  return std::string(text.substr(text.starts_with(mark) ? mark.size() : 0));
}

std::string without_editors_marks(std::string_view text) {
  std::string plain = without_byte_order_mark(text);
  std::erase(plain, '\r');
  return plain;
}

}  // namespace gpulab
