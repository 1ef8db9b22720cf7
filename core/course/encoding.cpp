#include "course/encoding.hpp"

#include <iconv.h>
#include <utf8proc.h>

#include <memory>

#include "base/error.hpp"
#include "base/text.hpp"

namespace gpulab {
namespace {

// Text that is not UTF-8 stays as it is.
std::string normalized(const std::string& text,
                       utf8proc_uint8_t* (*to_form)(const utf8proc_uint8_t*)) {
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> result(
      to_form(reinterpret_cast<const utf8proc_uint8_t*>(text.c_str())), std::free);
  return result ? reinterpret_cast<const char*>(result.get()) : text;
}

}  // namespace

bool is_ascii(const std::string& bytes) {
  return std::ranges::all_of(bytes, [](unsigned char c) { return c < 0x80; });
}

std::optional<std::string> recoded(std::string bytes, const std::string& from,
                                   const std::string& to) {
  iconv_t converter = iconv_open(to.c_str(), from.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1)
    throw Error("--encoding: there is no encoding \"{}\". `iconv -l` lists them.", from);
  constexpr std::size_t most_growth = 4;
  std::string text(most_growth * (bytes.size() + 1), '\0');
  char *in = bytes.data(), *out = text.data();
  std::size_t in_left = bytes.size(), out_left = text.size();
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv(converter, nullptr, nullptr, &out, &out_left);  // some hold a last letter back
  iconv_close(converter);
  if (in_left > 0) return std::nullopt;
  return text.substr(0, text.size() - out_left);
}

std::string composed(const std::string& text) { return normalized(text, utf8proc_NFC); }

std::string loose_name(const std::string& name) {
  const std::string plain =
      trim(normalized(name.substr(name.starts_with('\'') ? 1 : 0), utf8proc_NFKC_Casefold));
  const std::size_t start = plain.find_first_not_of('0');
  return start == std::string::npos ? plain.substr(0, 1) : plain.substr(start);
}

}  // namespace gpulab
