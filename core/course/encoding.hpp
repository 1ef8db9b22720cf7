// Names and sheets, as other people's programs have written them.
#pragma once

#include <optional>
#include <string>

#include "base/utf8.hpp"

namespace gpulab {

bool is_ascii(const std::string& bytes);

// None if the bytes are not in `from`, or `to` cannot hold them. Throws for a name that iconv does
// not know.
std::optional<std::string> recoded(std::string bytes, const std::string& from,
                                   const std::string& to);

// Unicode's composed form. A Mac writes é in a file's name as e and an accent.
std::string composed(const std::string& text);

// What is left of a name when a spreadsheet or a typist has had it: its letter case, its Unicode
// form, the zeros before a number and the apostrophe that keeps a cell text do not count.
std::string loose_name(const std::string& name);

// How a message about text that is not UTF-8 ends.
inline constexpr const char* name_the_encoding =
    "Name its encoding with --encoding, such as CP1252 for Western Windows, GBK, BIG5 or "
    "SHIFT_JIS.";

}  // namespace gpulab
