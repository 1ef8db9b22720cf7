// This machine's end of one job. Closing it stops the far end.
#pragma once

#include "base/clock.hpp"
#include "course/archive.hpp"
#include "remote/frames.hpp"

namespace gpulab::remote {

class Connection {
 public:
  // Every error of a connection is one line that names the host.
  Connection(std::string host, Warn warn);

  // Sends the lab's files too, if the far end wants them.
  void offer(const Lab& lab);
  // By their absolute paths.
  void send_files(const Contents& files);
  // Hands over each reply that is about the job, and returns when it is done.
  void run(const Request& job, const std::function<void(Frame<Reply>&)>& take);

 private:
  void await_greeting();
  void require_allowed(const Contents& files);
  void send(const Request& request, std::string_view bytes = {});
  bool write(std::string_view bytes);
  // Empty if nothing has come for a moment, and none once the connection has closed.
  std::optional<std::string> read_some();
  Frame<Reply> receive();
  template <class Answer>
  Answer expect();

  std::string host_;
  Warn warn_;
  Descriptor socket_;
  std::optional<Child> ssh_;
  FrameReader<Reply> reader_;
  Welcome welcome_;
  std::uint64_t bytes_sent_ = 0, files_sent_ = 0;
  Stopwatch since_heard_, since_ping_;
};

}  // namespace gpulab::remote
