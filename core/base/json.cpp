#include "base/json.hpp"

#include "base/text.hpp"

namespace gpulab {

std::string dump(const Json& value, int indent) {
  return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

std::string as_kept_in_json(const std::string& text) {
  return Json::parse(dump(replace_all(text, "\r", ""))).get<std::string>();
}

}  // namespace gpulab
