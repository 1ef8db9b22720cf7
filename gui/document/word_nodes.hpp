// Pieces of pandoc's tree for Word. Colours and small type, which that tree lacks, are Word's own
// XML.
#pragma once

#include "document/pandoc.hpp"

namespace gpulab {

// Word counts in half points.
inline constexpr const char* small_type = R"(<w:sz w:val="16"/>)";

template <class... Items>
Json json_list(const Items&... items) {
  return Json::array({Json(items)...});
}

inline Json attributes(const Json& pairs = Json::array()) {
  return json_list("", Json::array(), pairs);
}
inline Json pandoc_text(const std::string& text) {
  return pandoc_node("Str", printable(replace_all(text, "\n", " ")));
}
inline Json plain_paragraph(const std::string& text) {
  return pandoc_node("Para", json_list(pandoc_text(text)));
}

// In a paragraph style of the reference document.
inline Json styled(const char* style, const Json& inline_part) {
  return pandoc_node("Div", json_list(attributes(json_list(json_list("custom-style", style))),
                                      json_list(pandoc_node("Para", json_list(inline_part)))));
}

inline std::string word_run(const std::string& text, const std::string& properties) {
  return fmt::format(
      R"(<w:r><w:rPr>{}</w:rPr><w:t xml:space="preserve">{}</w:t></w:r>)", properties,
      escape_html(printable(replace_all(replace_all(text, "\uFFFE", ""), "\uFFFF", ""))));
}

inline Json raw_run(const std::string& text, const std::string& properties) {
  return pandoc_node("RawInline", json_list("openxml", word_run(text, properties)));
}

}  // namespace gpulab
