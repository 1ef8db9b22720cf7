// For libFuzzer; scripts/fuzz builds and runs it. Any text must give a result that makes sense, or
// an Error.
#include <array>
#include <cmath>

#include "base/error.hpp"
#include "config/numbers.hpp"
#include "config/yaml.hpp"
#include "course/grading/intake/download_names.hpp"
#include "course/grading/marking/sheet.hpp"
#include "emulator/rewrite/rewrite.hpp"
#include "remote/frames.hpp"

namespace gpulab {
namespace {

bool numbers_agree(const std::string& text) {
  const double real = parse_real(text);
  return std::isfinite(real) &&
         std::abs(static_cast<double>(parse_integer(text)) - real) <= 1e-12 * std::abs(real);
}

bool units_are_finite(const std::string& text) {
  return std::isfinite(text.ends_with('%') ? parse_fraction(text) : parse_seconds(text));
}

bool rewriting_keeps_the_lines(const std::string& text) {
  const Rewritten rewritten = rewrite_cuda(text);
  return !rewritten.errors.empty() ||
         std::ranges::count(rewritten.checked, '\n') == std::ranges::count(text, '\n');
}

bool a_download_names_somebody(const std::string& text) {
  return std::ranges::all_of(
      std::array{Naming::canvas, Naming::canvas_anonymous, Naming::moodle}, [&](Naming naming) {
        return std::ranges::all_of(
            read_download_names(lines_of(text), naming),
            [](const auto& name) { return !name || !name->student.empty(); });
      });
}

bool a_sheet_is_written_as_it_was_read(const std::string& text) {
  return Sheet(text, "sheet").bytes() == text;
}

// The text as a stream of frames, and as the message of one.
template <class Message>
bool frames_are_read_within_their_limits(const std::string& text) {
  constexpr remote::FrameLimits limits{.json = 2000, .bytes = 100};
  remote::FrameReader<Message> reader(limits);
  reader.add(text.starts_with('[') ? remote::frame_head(text, 0) : text);
  while (const auto frame = reader.next()) {
    if (frame->bytes.size() > limits.bytes || encode(frame->message).size() != 2) return false;
  }
  return true;
}

bool yaml_has_a_place(const std::string& text) { return parse_yaml({"config", text}).line >= 0; }

}  // namespace
}  // namespace gpulab

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace gpulab;
  for (const auto holds : {numbers_agree, units_are_finite, rewriting_keeps_the_lines,
                           a_download_names_somebody, a_sheet_is_written_as_it_was_read,
                           yaml_has_a_place, frames_are_read_within_their_limits<remote::Request>,
                           frames_are_read_within_their_limits<remote::Reply>}) {
    try {
      if (!holds({data, size})) std::abort();
    } catch (const Error&) {
      continue;
    }
  }
  return 0;
}
