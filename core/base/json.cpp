#include "base/json.hpp"

#include "base/utf8.hpp"

namespace gpulab {

std::string dump(const Json& value, int indent) {
  return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

std::string as_kept_in_json(const std::string& text) {
  return as_utf8(without_editors_marks(text));
}

}  // namespace gpulab
