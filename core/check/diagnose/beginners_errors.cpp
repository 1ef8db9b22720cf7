#include "check/diagnose/beginners_errors.hpp"
#include "base/regex.hpp"

namespace gpulab {
namespace {

struct Lookalike {
  char32_t code = 0;
  char plain = 0;
};

constexpr char32_t full_width_offset = 0xfee0;  // from '!' to '！', and so on

std::optional<Lookalike> lookalike_of(char32_t code) {
  if (code >= U'！' && code <= U'～')
    return Lookalike{code, static_cast<char>(code - full_width_offset)};
  constexpr std::array<Lookalike, 16> others{{{U'。', '.'},
                                              {U'、', ','},
                                              {U'【', '['},
                                              {U'】', ']'},
                                              {U'《', '<'},
                                              {U'》', '>'},
                                              {U'“', '"'},
                                              {U'”', '"'},
                                              {U'‘', '\''},
                                              {U'’', '\''},
                                              {U'–', '-'},
                                              {U'−', '-'},
                                              {U'×', '*'},
                                              {U'∗', '*'},
                                              {0xa0, ' '},
                                              {0x3000, ' '}}};
  const auto found = std::ranges::find(others, code, &Lookalike::code);
  return found == others.end() ? std::nullopt : std::optional(*found);
}

// The character that the text starts with, and its length. Of GBK only the full-width row is read.
std::pair<char32_t, std::size_t> first_character(std::string_view text) {
  const auto byte = [&](std::size_t at) -> char32_t {
    return at < text.size() ? static_cast<unsigned char>(text[at]) : 0;
  };
  const auto continues = [&](std::size_t at) { return (byte(at) & 0xc0) == 0x80; };
  if (byte(0) >> 4 == 0xe && continues(1) && continues(2))
    return {(byte(0) & 0xf) << 12 | (byte(1) & 0x3f) << 6 | (byte(2) & 0x3f), 3};
  if (byte(0) >> 5 == 0x6 && continues(1)) return {(byte(0) & 0x1f) << 6 | (byte(1) & 0x3f), 2};
  if (byte(0) == 0xa3 && byte(1) > 0xa0) return {byte(1) - 0x80 + full_width_offset, 2};
  return {byte(0) < 0x80 ? byte(0) : 0, byte(0) < 0x80 ? 1 : 2};
}

// 0 if the text starts with neither a comment nor a literal.
std::size_t length_of_comment_or_literal(std::string_view text) {
  if (text.starts_with("//")) return text.find('\n');
  if (text.starts_with("/*")) return std::min(text.find("*/", 2), text.size()) + 2;
  if (text[0] != '"' && text[0] != '\'') return 0;
  std::size_t end = 1;
  while (end < text.size() && text[end] != text[0] && text[end] != '\n')
    end += text[end] == '\\' ? 2 : 1;
  return end + 1;
}

Diagnosis describe(const Lookalike& lookalike, const SourceLine& place) {
  const Text plain = lookalike.plain == ' ' ? phrase::plain_space()
                                            : phrase::verbatim(std::string(1, lookalike.plain));
  const std::string code = fmt::format("U+{:04X}", static_cast<std::uint32_t>(lookalike.code));
  const bool is_full_width = lookalike.code >= 0x3000;
  return {.kind = Kind::compile_error,
          .place = place,
          .seen = {is_full_width ? phrase::full_width_character(place, code, plain)
                                 : phrase::lookalike_character(place, code, plain)},
          .advice = {phrase::type_it_again()}};
}

// CUDA's name, if this is it with other capitals or underscores.
std::optional<std::string> proper_spelling(const std::string& name) {
  const auto bare = [](const std::string& word) { return replace_all(lower(word), "_", ""); };
  for (const char* proper : {"threadIdx",
                             "blockIdx",
                             "blockDim",
                             "gridDim",
                             "dim3",
                             "__syncthreads",
                             "__syncwarp",
                             "__global__",
                             "__device__",
                             "__shared__",
                             "__constant__",
                             "atomicAdd",
                             "cudaMalloc",
                             "cudaMemcpy",
                             "cudaMemcpyAsync",
                             "cudaMemset",
                             "cudaFree",
                             "cudaDeviceSynchronize",
                             "cudaMemcpyHostToDevice",
                             "cudaMemcpyDeviceToHost",
                             "cudaError_t",
                             "cudaStream_t",
                             "cudaSuccess"}) {
    if (name != proper && bare(name) == bare(proper)) return proper;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Diagnosis> find_lookalike(const std::string& file, std::string_view source) {
  for (std::size_t at = 0; at < source.size();) {
    const std::size_t skipped = length_of_comment_or_literal(source.substr(at));
    const auto [code, length] = first_character(source.substr(at));
    if (const auto lookalike = lookalike_of(code))
      return describe(*lookalike,
                      {file, static_cast<int>(std::ranges::count(source.substr(0, at), '\n')) + 1});
    at += std::min(skipped > 0 ? skipped : length, source.size());
  }
  return std::nullopt;
}

std::optional<Text> advice_on_slip(const CompilerMessage& error, const std::string& code) {
  static const std::regex without_side(R"(\b(threadIdx|blockIdx|blockDim|gridDim)\b(?!\s*\.))"),
      two_brackets(R"([^<]<<[^<;]*,[^;]*[^>]>>\s*\()"),
      allocation(R"(\b(cudaMalloc\w*|cudaHostAlloc)\s*\(\s*\w+\s*,)");
  const std::string &text = error.text, name = error.subject();
  std::smatch match;
  const bool has_index_type = mentions(text, "uint3") || mentions(text, "dim3");
  if (has_index_type && (name == "X" || name == "Y" || name == "Z"))
    return phrase::sides_are_small();
  if (has_index_type && std::regex_search(code, match, without_side))
    return phrase::needs_a_side(match.str(1));
  if (std::regex_search(code, match, allocation) &&
      (mentions(text, match.str(1)) || mentions(text, "void**")))
    return phrase::needs_an_address(match.str(1));
  if (const auto proper = proper_spelling(name)) return phrase::spelled_otherwise(*proper);
  if (std::regex_search(code, two_brackets)) return phrase::three_angle_brackets();
  if (mentions(code, "<<<") && mentions(text, "cudaStream_t") && mentions(text, "size_t"))
    return phrase::stream_comes_fourth();
  if ((mentions(code, "__shared__") && mentions(text, "constant")) ||
      mentions(text, "variably modified"))
    return phrase::size_must_be_constant();
  if (mentions(text, "kernel must return void") || mentions(text, "must have a void return type"))
    return phrase::kernel_returns_nothing();
  return std::nullopt;
}

}  // namespace gpulab
