#include "remote/server/line.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <csignal>

#include "base/interrupt.hpp"
#include "base/translation.hpp"
#include "base/units.hpp"
#include "machine/gpu_turn.hpp"

namespace gpulab::remote {
namespace {

constexpr std::uint64_t most_request_bytes = 1 << 20;
// Beside the files, for their names and the job.
constexpr std::uint64_t most_other_bytes = 16 << 20;
// For a job to end once it is interrupted. Cancelling Slurm's jobs may take the longer.
constexpr double grace_under_limits = 5, grace_otherwise = 30;

Descriptor private_copy(int fd) { return Descriptor(fcntl(fd, F_DUPFD_CLOEXEC, 0)); }

bool is_ready(int fd, short event, int milliseconds) {
  pollfd watched{.fd = fd, .events = event};
  return poll(&watched, 1, milliseconds) > 0;
}

}  // namespace

Line::Line(LineOptions options)
    : options_(std::move(options)),
      input_(private_copy(STDIN_FILENO)),
      output_(private_copy(STDOUT_FILENO)),
      reader_({.json = most_request_bytes, .bytes = options_.most_bytes}) {
  dup2(Descriptor(open("/dev/null", O_RDONLY | O_CLOEXEC)).get(), STDIN_FILENO);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  // A handler, since children would inherit its being ignored.
  std::signal(SIGPIPE, [](int) {});
  write_all(output_.get(), fmt::format("\n{}{}\n", greeting_start, version));
  listener_ = std::jthread([this](const std::stop_token& stop) { listen(stop); });
}

void Line::send(const Reply& reply, std::string_view bytes) {
  const std::string quoted = dump(options_.left_out);
  const std::string json =
      replace_all(dump(encode(reply)), quoted.substr(1, quoted.size() - 2), "");
  const std::lock_guard lock(sending_);
  if (write_all(output_.get(), frame_head(json, bytes.size()))) write_all(output_.get(), bytes);
}

// The listener must never wait for an end that has stopped reading.
void Line::send_if_there_is_room(const Reply& reply) {
  const std::unique_lock lock(sending_, std::try_to_lock);
  if (lock && is_ready(output_.get(), POLLOUT, 0))
    write_all(output_.get(), frame_head(dump(encode(reply)), 0));
}

Frame<Request> Line::receive() {
  std::unique_lock lock(sharing_);
  for (throw_if_interrupted(); frames_.empty(); throw_if_interrupted())
    arrived_.wait_for(lock, std::chrono::milliseconds(50));
  Frame<Request> frame = std::move(frames_.front());
  frames_.pop_front();
  return frame;
}

std::string Line::why_stopped() {
  const std::lock_guard lock(sharing_);
  return why_stopped_;
}

void Line::stop_job(const std::string& why) {
  if (since_stop_) return;
  const std::lock_guard lock(sharing_);
  why_stopped_ = why;
  since_stop_.emplace();
  input_ = Descriptor();
  interrupt();
}

void Line::read_frames() {
  std::array<char, 1 << 16> block;
  const ssize_t count = read(input_.get(), block.data(), block.size());
  if (count <= 0) throw Error("the connection was closed");
  since_heard_ = {};
  bytes_received_ += static_cast<std::uint64_t>(count);
  if (bytes_received_ > options_.most_bytes + most_other_bytes)
    throw Error("a job may send {}", format_bytes(static_cast<double>(options_.most_bytes)));
  reader_.add({block.data(), static_cast<std::size_t>(count)});
  while (auto frame = reader_.next()) {
    if (std::holds_alternative<Ping>(frame->message)) continue;
    const std::lock_guard lock(sharing_);
    frames_.push_back(std::move(*frame));
    arrived_.notify_one();
  }
}

void Line::keep_time() {
  const std::optional<double>& limit = options_.most_seconds;
  if (limit && since_start_.seconds() - seconds_waited_for_turns() > *limit)
    stop_job(translatable("the job was stopped at this server's limit of {:g} s", *limit));
  if (since_heard_.seconds() > seconds_of_silence_allowed)
    stop_job(msgid("the job was stopped, since nothing was heard from your machine"));
  if (since_ping_.seconds() > seconds_between_pings) {
    send_if_there_is_room(Ping());
    since_ping_ = {};
  }
  // Its children die with this process, and its turn is freed.
  if (since_stop_ && since_stop_->seconds() > (limit ? grace_under_limits : grace_otherwise)) {
    send_if_there_is_room(Failure{why_stopped()});
    std::error_code ignored;
    fs::remove_all(options_.job_folder, ignored);
    _exit(1);
  }
}

void Line::listen(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    try {
      if (is_ready(input_.get(), POLLIN, 50)) read_frames();
    } catch (const Error& error) {
      stop_job(error.what());
    }
    keep_time();
  }
}

}  // namespace gpulab::remote
