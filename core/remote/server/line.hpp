// The far end's side of a connection, on standard input and output. A thread of its own listens all
// the time, and interrupts the job when the other end has gone or a limit is passed.
#pragma once

#include <condition_variable>
#include <deque>
#include <thread>

#include "base/clock.hpp"
#include "remote/frames.hpp"

namespace gpulab::remote {

struct LineOptions {
  std::uint64_t most_bytes = 0;  // of files
  std::optional<double> most_seconds;
  fs::path job_folder;   // deleted if the job must be broken off
  std::string left_out;  // of every message: the folder that stands for the other machine's root
};

class Line {
 public:
  // Sends the greeting. What else this process prints goes to standard error from here on.
  explicit Line(LineOptions options);

  // From any thread.
  void send(const Reply& reply, std::string_view bytes = {});
  Frame<Request> receive();
  // Empty unless the listener has interrupted the job.
  std::string why_stopped();

 private:
  void listen(const std::stop_token& stop);
  void read_frames();
  void keep_time();
  void stop_job(const std::string& why);
  void send_if_there_is_room(const Reply& reply);

  LineOptions options_;
  Descriptor input_, output_;
  FrameReader<Request> reader_;
  std::uint64_t bytes_received_ = 0;
  Stopwatch since_start_, since_heard_, since_ping_;
  std::optional<Stopwatch> since_stop_;

  std::mutex sending_, sharing_;  // the second guards the three below
  std::condition_variable arrived_;
  std::deque<Frame<Request>> frames_;
  std::string why_stopped_;

  std::jthread listener_;  // last, so that it ends first
};

}  // namespace gpulab::remote
