#include "remote/client/ssh.hpp"

#include <span>

#include "base/error.hpp"
#include "base/places.hpp"
#include "base/translation.hpp"

namespace gpulab::remote {
namespace {

// By way of sh, since the login shell may be any. It has not read ~/.profile, which is where
// ~/.local/bin joins PATH.
constexpr const char* far_command =
    "sh -c 'PATH=$PATH:$HOME/.local/bin; exec gpulab serve --own-account'";
constexpr int ssh_failed = 255, not_found = 127;

// ssh may hand the name to a shell, in a ProxyCommand, and a config may be somebody else's.
bool can_be_a_host(const std::string& host) {
  const auto is_plain = [](unsigned char c) {
    return c > 0x7f || std::isalnum(c) != 0 || has(std::string_view("._-@:/+%[]"), c);
  };
  return !host.starts_with('-') && !mentions(host, "@-") && std::ranges::all_of(host, is_plain);
}

}  // namespace

Command ssh_command(const std::string& host) {
  if (!can_be_a_host(host))
    throw Error("\"{}\" is not the name of a host. Put ssh's options in ~/.ssh/config.",
                printable(host));
  if (!find_program("ssh")) throw Error("a host needs ssh: sudo apt install openssh-client");
  // It stays in our process group, where it can ask for a password on the terminal.
  return {.arguments = {"ssh", "-T", "-o", "RemoteCommand=none", "--", host, far_command},
          .shared = Shared::input};
}

std::string why_no_greeting(const std::string& host, const Ending& ending,
                            const std::string& printed) {
  const Strings lines = split(printed, "\r\n");
  const auto line_with = [&](std::string_view words) {
    const auto found =
        std::ranges::find_if(lines, [&](const std::string& line) { return mentions(line, words); });
    return found == lines.end() ? "" : *found;
  };
  const std::string last = lines.empty() ? msgid("it printed nothing") : lines.back();
  if (ending.status == ssh_failed) {
    // With a jump host, the last line only says that the connection closed.
    if (const std::string line = line_with("Could not resolve hostname"); !line.empty())
      return translatable("{} is not a host that ssh can find ({})", host, line);
    if (const std::string line = line_with("Permission denied"); !line.empty())
      return translatable("{} refused your key or password ({})", host, line);
    if (mentions(printed, "Host key verification failed"))
      return translatable("ssh does not trust the key of {0}. `ssh {0}` in a terminal says more.",
                          host);
    const std::string first_cause = line_with("connect to host");
    return translatable("ssh cannot reach {} ({})", host, first_cause.empty() ? last : first_cause);
  }
  if (mentions(printed, "not expected") && mentions(printed, "serve"))
    return translatable("{} has an older gpulab, which cannot serve. Install {} there.", host,
                        GPULAB_VERSION);
  if (ending.status == not_found && mentions(last, "gpulab: not found"))
    return translatable("there is no gpulab on {}. Install it there, in PATH or ~/.local/bin.",
                        host);
  return translatable(
      "gpulab did not start on {} ({})", host,
      lines.empty() ? last
                    : join(std::span(lines).last(std::min<std::size_t>(lines.size(), 3)), "; "));
}

}  // namespace gpulab::remote
