#include "cli/terminal.hpp"

#include <unistd.h>

#include <cmath>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "base/translation.hpp"

namespace gpulab {
namespace {

constexpr double terminal_interval_seconds = 0.05, log_interval_seconds = 5;
constexpr const char *wrap_off = "\033[?7l", *wrap_on = "\033[?7h";

std::string erase_line() { return isatty(STDERR_FILENO) != 0 ? "\r\033[K" : ""; }

std::string time_left_text(double seconds) {
  if (seconds < 100)
    return tr(", about {seconds} s left",
              {{"seconds", fmt::format("{:.0f}", std::max(1.0, seconds))}});
  return tr(", about {minutes} min left", {{"minutes", fmt::format("{:.0f}", seconds / 60)}});
}

}  // namespace

void print_result(const std::string& text) {
  write_all(STDERR_FILENO, erase_line());
  if (!write_all(STDOUT_FILENO, text)) throw Error("cannot write the output: {}", last_error());
}

void print_message(const std::string& message) {
  write_all(STDERR_FILENO, erase_line() + printable(translated(message)) + '\n');
}

ProgressLine::~ProgressLine() { write_all(STDERR_FILENO, erase_line()); }

void ProgressLine::show(std::size_t before, std::size_t total, const std::string& label,
                        std::optional<double> seconds_left) {
  const bool terminal = isatty(STDERR_FILENO) != 0;
  const double interval = terminal ? terminal_interval_seconds : log_interval_seconds;
  if (since_shown_ && since_shown_->seconds() < interval) return;
  since_shown_.emplace();
  const std::string line =
      fmt::format("[{}/{}{}] {}", before + 1, total,
                  seconds_left ? time_left_text(*seconds_left) : "", printable(translated(label)));
  // With wrapping off, a long line is cut and can still be redrawn.
  write_all(STDERR_FILENO, terminal ? erase_line() + wrap_off + line + wrap_on : line + '\n');
}

}  // namespace gpulab
