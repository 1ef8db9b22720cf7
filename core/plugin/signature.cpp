#include "plugin/signature.hpp"

#include <map>
#include <regex>

#include "base/error.hpp"
#include "base/text.hpp"

namespace gpulab {

Signature parse_signature(const std::string& text) {
  using enum Element;
  static const std::map<std::string, Element> elements = {
      {"float", f32},         {"double", f64},
      {"int", i32},           {"unsigned", u32},
      {"unsigned int", u32},  {"long", i64},
      {"long long", i64},     {"size_t", u64},
      {"short", i16},         {"unsigned char", u8},
      {"int8_t", i8},         {"uint8_t", u8},
      {"int16_t", i16},       {"uint16_t", u16},
      {"int32_t", i32},       {"uint32_t", u32},
      {"int64_t", i64},       {"uint64_t", u64},
      {"unsigned long", u64}, {"unsigned long long", u64}};
  static const std::regex form(R"(\s*void\s+(\w+)\s*\(([\w\s:*,]*)\)\s*;?\s*)");
  std::smatch match;
  constexpr std::size_t longest_signature = 2000;  // std::regex recurses once for each character
  if (text.size() > longest_signature || !std::regex_match(text, match, form)) {
    throw Error(
        R"text(the lab's function must look like "void name(const float* x, int n)", not "{}")text",
        text);
  }
  Signature signature{.text = trim(replace_all(text, ";", "")), .function = match[1]};
  for (const auto& argument : split(match.str(2), ",")) {
    Strings words = split(replace_all(argument, "std::", ""), " \t\n*");
    std::erase(words, "const");
    if (words.size() < 2)
      throw Error("the argument \"{}\" of {} needs a type and a name", argument,
                  signature.function);
    const std::string name = words.back();
    words.pop_back();
    const auto known = elements.find(join(words, " "));
    signature.arguments.push_back(
        {.name = name,
         .pointer = mentions(argument, "*"),
         .element = known == elements.end() ? std::nullopt : std::optional(known->second)});
  }
  return signature;
}

}  // namespace gpulab
