#pragma once

#include "base/text.hpp"

namespace gpulab::remote {

// The base64 of every key starts so, with the length of its type.
inline bool seems_a_key(std::string_view text) { return mentions(text, "AAAA"); }

// The public keys in what somebody has sent, in OpenSSH's form or PuTTY's, each as "TYPE BASE64".
// Options and comments are dropped. Throws, with what is wrong, if the text is anything else.
Strings public_keys_in(const std::string& text);

}  // namespace gpulab::remote
