#include "plugin/signature.hpp"

#include <map>

#include "base/error.hpp"
#include "base/regex.hpp"
#include "base/text.hpp"

namespace gpulab {
namespace {

std::optional<Element> element_named(const std::string& type) {
  using enum Element;
  static const std::map<std::string, Element> elements = {{"float", f32},
                                                          {"double", f64},
                                                          {"int", i32},
                                                          {"unsigned", u32},
                                                          {"unsigned int", u32},
                                                          {"long", i64},
                                                          {"long long", i64},
                                                          {"size_t", u64},
                                                          {"short", i16},
                                                          {"unsigned char", u8},
                                                          {"int8_t", i8},
                                                          {"uint8_t", u8},
                                                          {"int16_t", i16},
                                                          {"uint16_t", u16},
                                                          {"int32_t", i32},
                                                          {"uint32_t", u32},
                                                          {"int64_t", i64},
                                                          {"uint64_t", u64},
                                                          {"unsigned long", u64},
                                                          {"unsigned long long", u64},
                                                          {"__half", f16},
                                                          {"half", f16},
                                                          {"__nv_bfloat16", bf16},
                                                          {"nv_bfloat16", bf16}};
  const auto known = elements.find(type);
  return known == elements.end() ? std::nullopt : std::optional(known->second);
}

// The last word of a declaration is its name.
Signature::Argument take_apart(const std::string& declaration) {
  Strings words = split(replace_all(declaration, "std::", ""), " \t\n*&");
  std::erase(words, "const");
  Signature::Argument argument{{.type = "", .pointer = mentions(declaration, "*")}, ""};
  if (words.size() < 2) return argument;
  argument.name = words.back();
  words.pop_back();
  argument.type = join(words, " ");
  argument.element = element_named(argument.type);
  return argument;
}

}  // namespace

Signature parse_signature(const std::string& text) {
  static const std::regex form(R"(([\w\s:*]+)\(([\w\s:*&,]*)\)\s*;?\s*)");
  std::smatch match;
  constexpr std::size_t longest_signature = 2000;  // std::regex recurses once for each character
  const bool fits = text.size() <= longest_signature && std::regex_match(text, match, form);
  const Signature::Argument head = take_apart(fits ? match.str(1) : "");
  if (head.name.empty()) {
    throw Error(
        R"text(the lab's function must look like "void name(const float* x, int n)", not "{}")text",
        text);
  }
  Signature signature{.text = trim(replace_all(text, ";", "")),
                      .function = head.name,
                      .result = static_cast<const Signature::Type&>(head)};
  if (trim(match.str(2)) == "void") return signature;
  for (const auto& argument : split(match.str(2), ",")) {
    if (signature.arguments.emplace_back(take_apart(argument)).name.empty())
      throw Error("the argument \"{}\" of {} needs a type and a name", argument,
                  signature.function);
  }
  return signature;
}

bool is_cuda_vector(const std::string& type) {
  static const std::regex vectors("(u?(char|short|int|long|longlong)|float|double)[1-4]");
  return std::regex_match(type, vectors);
}

}  // namespace gpulab
