#include "remote/client/connection.hpp"

#include <poll.h>
#include <sys/socket.h>

#include "base/interrupt.hpp"
#include "base/places.hpp"
#include "base/units.hpp"
#include "machine/gpu_turn.hpp"
#include "remote/client/ssh.hpp"
#include "remote/lab_identity.hpp"

namespace gpulab::remote {
namespace {

constexpr FrameLimits reply_limits{.json = 256 << 20, .bytes = std::uint64_t{64} << 30};
constexpr std::size_t most_bytes_before_greeting = 1 << 20;

}  // namespace

Connection::Connection(std::string host, Warn warn)
    : host_(std::move(host)), warn_(std::move(warn)), reader_(reply_limits) {
  Command command = ssh_command(host_);
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    throw Error("cannot start ssh: {}", last_error());
  socket_ = Descriptor(ends[0]);
  {
    const Descriptor theirs(ends[1]);
    command.connection = theirs.get();
    ssh_.emplace(command);
  }
  await_greeting();
  welcome_ = expect<Welcome>();
}

std::optional<std::string> Connection::read_some() {
  if (!ssh_->wait_readable(socket_.get(), 0.25))
    return ssh_->running() ? std::optional<std::string>("") : std::nullopt;
  std::array<char, 1 << 16> block;
  const ssize_t count = recv(socket_.get(), block.data(), block.size(), 0);
  throw_if_interrupted();  // Ctrl-C reaches ssh too
  if (count <= 0) return std::nullopt;
  since_heard_ = {};
  return std::string(block.data(), static_cast<std::size_t>(count));
}

// It has no time limit, since ssh may be asking for a password. The far shell's start-up files may
// print before it.
void Connection::await_greeting() {
  constexpr double seconds_before_relaying = 3;
  std::string heard, printed;
  std::size_t start = std::string::npos, end = std::string::npos;
  for (const Stopwatch waited; end == std::string::npos;) {
    const std::optional<std::string> more = read_some();
    if (!more || heard.size() > most_bytes_before_greeting) {
      const Ending ending = ssh_->finish(2);
      throw Error("{}",
                  why_no_greeting(host_, ending,
                                  fmt::format("{}\n{}{}", heard, printed, ssh_->take_output())));
    }
    heard += *more;
    start = heard.find(greeting_start);
    end = heard.find('\n', start);
    // Such as a request to touch a security key. A last word before it ends is left to the error.
    if (more->empty() && waited.seconds() > seconds_before_relaying) {
      const std::string said = ssh_->take_output();
      printed += said;
      if (!trim(said).empty()) warn_(trim(said));
    }
  }
  start += greeting_start.size();
  if (const std::string theirs = heard.substr(start, end - start); theirs != version)
    throw Error("{} has gpulab {}, and this is {}. Both must be the same.", host_,
                printable(theirs.substr(0, 100)), version);
  reader_.add(heard.substr(end + 1));
}

// False if the far end has gone. What it said before is still there to be read.
bool Connection::write(std::string_view bytes) {
  for (Stopwatch stuck; !bytes.empty(); throw_if_interrupted()) {
    const ssize_t count =
        ::send(socket_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    if (count > 0) {
      bytes.remove_prefix(static_cast<std::size_t>(count));
      stuck = {};
    } else if (errno != EAGAIN || stuck.seconds() > seconds_of_silence_allowed) {
      shutdown(socket_.get(), SHUT_WR);
      return false;
    } else {
      pollfd room{.fd = socket_.get(), .events = POLLOUT};
      poll(&room, 1, 100);
    }
  }
  return true;
}

void Connection::send(const Request& request, std::string_view bytes) {
  if (write(frame_head(dump(encode(request)), bytes.size()))) write(bytes);
  since_ping_ = {};
}

Frame<Reply> Connection::receive() {
  for (;;) {
    if (since_ping_.seconds() > seconds_between_pings) send(Ping());
    std::optional<Frame<Reply>> frame;
    try {
      frame = reader_.next();
    } catch (const Error& error) {
      throw Error("{} does not talk as gpulab does: {}", host_, error.what());
    }
    if (!frame) {
      const std::optional<std::string> more = read_some();
      if (more && since_heard_.seconds() < seconds_of_silence_allowed) {
        reader_.add(*more);
        continue;
      }
      ssh_->finish(more ? 0 : 1);
      const Strings said = split(ssh_->take_output(), "\r\n");
      throw Error("the connection to {} was lost{}", host_,
                  said.empty() ? "" : " (" + said.back() + ")");
    }
    if (const auto* failure = std::get_if<Failure>(&frame->message))
      throw Error("{}: {}", host_, failure->text);
    if (const auto* notice = std::get_if<Notice>(&frame->message)) {
      (notice->is_about_waiting ? Warn(announce_wait) : warn_)(host_ + ": " + notice->text);
    } else if (!std::holds_alternative<Ping>(frame->message)) {
      return std::move(*frame);
    }
  }
}

template <class Answer>
Answer Connection::expect() {
  const Frame<Reply> frame = receive();
  if (const auto* answer = std::get_if<Answer>(&frame.message)) return *answer;
  throw Error("{} does not talk as gpulab does: it answers out of turn", host_);
}

// The far end checks too, but cannot say which file is the largest.
void Connection::require_allowed(const Contents& files) {
  if (files.empty()) return;
  const auto size_of_file = [](const auto& file) { return file.second.size(); };
  for (const auto& file : files) bytes_sent_ += size_of_file(file);
  files_sent_ += files.size();
  if (files_sent_ > welcome_.most_files)
    throw Error("this job has {} files, and {} takes at most {}", files_sent_, host_,
                welcome_.most_files);
  if (bytes_sent_ > welcome_.most_bytes)
    throw Error("this job's files come to {}, and {} takes at most {}. The largest is {}.",
                format_bytes(static_cast<double>(bytes_sent_)), host_,
                format_bytes(static_cast<double>(welcome_.most_bytes)),
                std::ranges::max_element(files, {}, size_of_file)->first);
}

void Connection::offer(const Lab& lab) {
  const Contents files = files_of(lab);
  std::error_code absent;
  send(LabOffer{.name = lab.name,
                .declared_hash = declared_hash_of(files),
                .whole_hash = whole_hash_of(files),
                .is_installed = fs::equivalent(lab.file.parent_path(),
                                               install_prefix() / "lib/gpulab", absent)});
  if (!expect<LabAnswer>().is_wanted) return;
  require_allowed(files);
  for (const auto& [name, bytes] : files) send(PartOfLab{{name}}, bytes);
}

void Connection::send_files(const Contents& files) {
  require_allowed(files);
  for (const auto& [name, bytes] : files) send(JobFile{{name}}, bytes);
}

void Connection::run(const Request& job, const std::function<void(Frame<Reply>&)>& take) {
  send(job);
  since_heard_ = {};  // its pings were not read while the files went
  for (Frame<Reply> frame = receive(); !std::holds_alternative<Done>(frame.message);
       frame = receive())
    take(frame);
}

}  // namespace gpulab::remote
