#include "support/sshd.hpp"

#include <netinet/in.h>
#include <sys/socket.h>

#include <fstream>

#include "base/clock.hpp"
#include "base/interrupt.hpp"

namespace gpulab {

int free_port() {
  const Descriptor probe(socket(AF_INET, SOCK_STREAM, 0));
  sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {}};
  socklen_t size = sizeof address;
  if (bind(probe.get(), reinterpret_cast<sockaddr*>(&address), size) != 0)
    throw Error("no port: {}", last_error());
  getsockname(probe.get(), reinterpret_cast<sockaddr*>(&address), &size);
  return ntohs(address.sin_port);
}

bool comes_to_hold(const std::function<bool()>& holds) {
  for (const Stopwatch waited; waited.seconds() < 120; sleep_unless_interrupted(0.02)) {
    if (holds()) return true;
  }
  return false;
}

Sshd::Sshd(Desk& desk, std::map<std::string, std::string> far_environment) {
  const std::string at = state_.path(), path = environment("PATH").value_or("");
  const int port = free_port();
  make_key("server");
  authorize(read_file(make_key("own")));
  std::error_code only_root_needs_it;
  fs::create_directories("/run/sshd", only_root_needs_it);
  for (const char* folder : {"home/.local/bin", "tmp"}) fs::create_directories(state_ / folder);
  fs::create_symlink(install_prefix() / "bin/gpulab", home() / ".local/bin/gpulab");
  // It shares the desk's builds and peaks, and nothing else.
  for (const char* part : {"modules", "peaks"}) {
    const fs::path shared = fs::path(desk.environment.at("GPULAB_CACHE")) / part;
    fs::create_directories(shared);
    fs::create_directories(home() / ".cache/gpulab");
    fs::create_directory_symlink(shared, home() / ".cache/gpulab" / part);
  }
  far_environment.insert({{"HOME", home()}, {"TMPDIR", state_ / "tmp"}});
  std::string variables;
  for (const auto& [name, value] : far_environment)
    variables += fmt::format(" \"{}={}\"", name, value);
  write_file(state_ / "sshd_config", fmt::format(R"(ListenAddress 127.0.0.1:{1}
HostKey {0}/server
AuthorizedKeysFile {0}/authorized_keys
PidFile none
StrictModes no
PasswordAuthentication no
KbdInteractiveAuthentication no
SetEnv{2}
)",
                                                 at, port, variables));
  write_file(state_ / "known_hosts", "server " + read_file(state_ / "server.pub"));
  write_file(state_ / "ssh_config", fmt::format(R"(Host closed
  Port {2}
Host *
  HostName 127.0.0.1
  Port {1}
  IdentityFile {0}/%n
  IdentitiesOnly yes
  BatchMode yes
  HostKeyAlias server
  UserKnownHostsFile {0}/known_hosts
)",
                                                at, port, free_port()));
  write_file(state_ / "bin/ssh",
             fmt::format("#!/bin/sh\necho $$ >{0}/ssh.pid\nexec {1} -F {0}/ssh_config \"$@\"\n", at,
                         find_program("ssh").value().string()));
  fs::permissions(state_ / "bin/ssh", fs::perms::owner_all);
  desk.environment["PATH"] = at + "/bin:" + path;
  daemon_.emplace(Command{{"/usr/sbin/sshd", "-D", "-e", "-f", state_ / "sshd_config"}});
  std::string log;
  comes_to_hold([&] {
    log += daemon_->take_output();
    return mentions(log, "listening") || !daemon_->running();
  });
  if (!mentions(log, "listening")) throw Error("sshd does not start: {}", log);
}

fs::path Sshd::make_key(const std::string& name) const {
  run_command({{"ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", state_ / name}});
  return state_ / (name + ".pub");
}

void Sshd::authorize(const std::string& lines) const {
  std::ofstream(state_ / "authorized_keys", std::ios::app) << lines;
}

bool Sshd::is_idle() const {
  return list_folder(home() / ".cache/gpulab/jobs").empty() && list_folder(state_ / "tmp").empty();
}

}  // namespace gpulab
