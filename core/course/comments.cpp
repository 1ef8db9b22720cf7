#include "course/comments.hpp"

#include <cctype>

#include "emulator/rewrite/tokens.hpp"

namespace gpulab {
namespace {

std::string without_gaps(std::string_view code) {
  std::string tokens;
  while (!code.empty()) {
    const std::size_t gap = gap_length(code), length = gap > 0 ? gap : token_length(code);
    if (gap == 0) tokens += code.substr(0, length);
    code.remove_prefix(length);
  }
  return tokens;
}

// With the lines of // that carry on from it.
std::size_t whole_comment_length(std::string_view code) {
  std::size_t end = gap_length(code);
  while (code.starts_with("//")) {
    const std::size_t next = std::min(code.find_first_not_of(" \t\r\n", end), code.size());
    const std::string_view rest = code.substr(next);
    if (std::ranges::count(code.substr(end, next - end), '\n') != 1 || !rest.starts_with("//") ||
        trim(rest.substr(2, gap_length(rest) - 2)).starts_with("TODO"))
      break;
    end = next + gap_length(rest);
  }
  return end;
}

std::string words_of_comment(std::string_view comment) {
  const bool is_block = comment.starts_with("/*");
  if (is_block && comment.ends_with("*/")) comment.remove_suffix(2);
  Strings lines = split(comment, "\n");
  for (std::string& line : lines) line = trim(line.erase(0, line.find_first_not_of("/*")));
  std::erase(lines, "");
  return join(lines, " ");
}

// In the style of `old`, with further lines under the first.
std::string comment_with(const std::string& words, std::string_view old, std::size_t column) {
  const Strings lines = split(words, "\r\n");
  const std::string next_line = '\n' + std::string(column, ' ');
  return old.starts_with("//") ? "// " + join(lines, next_line + "// ")
                               : "/* " + join(lines, next_line + " * ") + " */";
}

}  // namespace

std::size_t gap_length(std::string_view code) {
  if (code.starts_with("//")) return std::min(code.find_first_of("\r\n"), code.size());
  if (code.starts_with("/*")) return std::min(code.find("*/", 2), code.size() - 2) + 2;
  if (code.starts_with("\xef\xbb\xbf")) return 3;
  return std::isspace(static_cast<unsigned char>(code[0])) != 0 || code[0] == '\\' ? 1 : 0;
}

bool is_same_code(std::string_view one, std::string_view other) {
  return without_gaps(one) == without_gaps(other);
}

Strings comments_in(std::string_view code) {
  Strings comments;
  with_comments_reworded(code, [&](const std::string& words) {
    comments.push_back(words);
    return words;
  });
  return comments;
}

std::string with_comments_reworded(std::string_view code,
                                   const std::function<std::string(const std::string&)>& reword) {
  std::string reworded;
  while (!code.empty()) {
    const bool is_comment = code.starts_with("//") || code.starts_with("/*");
    const std::string_view part =
        code.substr(0, is_comment ? whole_comment_length(code) : token_length(code));
    code.remove_prefix(part.size());
    const std::string before = is_comment ? words_of_comment(part) : "",
                      after = before.empty() ? "" : trim(reword(before));
    // A backslash at the end of a line would make the next one part of the comment.
    const bool is_safe = !mentions(after, "*/") && !after.ends_with('\\');
    if (after == before || !is_safe) {
      reworded += part;
      continue;
    }
    const std::size_t column = reworded.size() - (reworded.rfind('\n') + 1);
    reworded += comment_with(after, part, column);
  }
  return reworded;
}

}  // namespace gpulab
