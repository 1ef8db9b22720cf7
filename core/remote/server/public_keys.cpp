#include "remote/server/public_keys.hpp"

#include <openssl/evp.h>

#include <boost/endian/conversion.hpp>
#include <span>

#include "base/error.hpp"

namespace gpulab::remote {
namespace {

// How many fields a public key of this type has, its type included. 0 for any other word.
std::size_t fields_of_key_type(const std::string& type) {
  if (type == "ssh-ed25519") return 2;
  if (type == "ssh-rsa" || type == "sk-ssh-ed25519@openssh.com") return 3;
  if (has(Strings{"ecdsa-sha2-nistp256", "ecdsa-sha2-nistp384", "ecdsa-sha2-nistp521"}, type))
    return 3;
  return type == "sk-ecdsa-sha2-nistp256@openssh.com" ? 4 : 0;
}

// A key is its fields in base64, each after its length, and the first is its type (RFC 4253).
// Empty unless it is whole.
std::string type_of_key(const std::string& base64) {
  constexpr std::size_t length_bytes = 4;
  std::vector<unsigned char> bytes(base64.size());
  const int decoded =
      EVP_DecodeBlock(bytes.data(), reinterpret_cast<const unsigned char*>(base64.data()),
                      static_cast<int>(base64.size()));
  const std::ptrdiff_t size = decoded - std::ranges::count(base64, '=');
  if (size <= 0) return "";
  Strings fields;
  for (std::span<const unsigned char> rest(bytes.data(), static_cast<std::size_t>(size));
       !rest.empty();) {
    if (rest.size() < length_bytes) return "";
    const std::size_t length = boost::endian::load_big_u32(rest.data());
    rest = rest.subspan(length_bytes);
    if (length > rest.size()) return "";
    fields.emplace_back(rest.begin(), rest.begin() + static_cast<std::ptrdiff_t>(length));
    rest = rest.subspan(length);
  }
  return fields.size() == fields_of_key_type(fields[0]) ? fields[0] : "";
}

}  // namespace

Strings public_keys_in(const std::string& text) {
  constexpr std::size_t longest_key = 16'000;
  if (mentions(text, "PRIVATE KEY") || mentions(text, "PuTTY-User-Key-File"))
    throw Error("it is a private key. They must make a new pair, and send its .pub file.");
  const Strings words = split(replace_all(text, "\u00a0", " "), " \t\r\n\"'");
  Strings keys;
  for (auto word = words.begin(); word != words.end();) {
    std::string base64 = *word++;
    if (!base64.starts_with("AAAA")) continue;
    // Mail, forms and PuTTY break long lines.
    while (type_of_key(base64).empty() && word != words.end() && base64.size() < longest_key)
      base64 += *word++;
    const std::string type = type_of_key(base64);
    if (type.empty()) throw Error("it is cut short or damaged, or of a type that sshd has dropped");
    keys.push_back(fmt::format("{} {}", type, base64));
  }
  if (keys.empty() && !words.empty())
    throw Error("it is not a public key, which starts as in \"ssh-ed25519 AAAA\"");
  return keys;
}

}  // namespace gpulab::remote
