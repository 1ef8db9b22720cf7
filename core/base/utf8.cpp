#include "base/utf8.hpp"

#include "base/json.hpp"

namespace gpulab {

bool is_utf8(const std::string& bytes) { return as_utf8(bytes) == bytes; }

// That is what writing them as JSON does.
std::string as_utf8(const std::string& bytes) {
  return Json::parse(dump(bytes)).get<std::string>();
}

std::string without_editors_marks(std::string text) {
  constexpr std::string_view byte_order_mark = "\uFEFF";
  if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
  std::erase(text, '\r');
  return text;
}

}  // namespace gpulab
