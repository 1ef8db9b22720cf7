#include "emulator/rewrite/outline.hpp"

#include <algorithm>
#include <cstdint>

namespace gpulab {
namespace {

bool takes_brackets(const Token& token) {
  return token.is_one_of({"__attribute__", "__launch_bounds__", "alignas", "decltype", "noexcept",
                          "requires", "static_assert", "sizeof", "asm"});
}

enum class Scope : std::uint8_t { named_namespace, unnamed_namespace, of_class };

class Reader {
 public:
  explicit Reader(const Tokens& tokens) : tokens_(tokens) {}

  std::vector<Declaration> read() {
    for (std::size_t t = 0; t < tokens_.size();) {
      if (tokens_[t] == "}" && !scopes_.empty()) scopes_.pop_back();
      t = tokens_[t] == "}" ? t + 1 : read_one(t);
    }
    return std::move(found_);
  }

 private:
  // Returns where the next one starts, which for a namespace or a class is inside it.
  std::size_t read_one(std::size_t begin) {
    Declaration d{begin};
    d.member = !scopes_.empty() && scopes_.back() == Scope::of_class;
    d.in_unnamed_namespace = std::ranges::count(scopes_, Scope::unnamed_namespace) > 0;
    bool is_class = false, is_space = tokens_[begin] == "extern" && tokens_[begin + 2] == "{";
    bool has_value = false, initializes_members = false;
    std::string_view last_word;
    for (std::size_t t = begin; t < tokens_.size();) {
      const Token& token = tokens_[t];
      d.end = t;
      if (token == ";" || token == "}") break;
      if (token == "{" && d.function.empty() && !has_value && (is_class || is_space)) {
        const Scope space =
            tokens_[t - 1] == "namespace" ? Scope::unnamed_namespace : Scope::named_namespace;
        scopes_.push_back(is_class ? Scope::of_class : space);
        return t + 1;
      }
      if (token == "{" && !d.function.empty() &&
          !(initializes_members && (tokens_[t - 1].is_word() || tokens_[t - 1] == ">"))) {
        d.body = t;
        d.end = tokens_.partner(t);
        break;
      }
      initializes_members |= token == ":" && !d.function.empty();
      if (d.function.empty() && !has_value) {
        note_word(token, d);
        is_class |=
            (token == "struct" || token == "class" || token == "union") && tokens_[t - 1] != "enum";
        is_space |= token == "namespace";
        has_value = token == "=";
        if (token == "operator") d.function = token.text;
        if (token == "(" && !takes_brackets(tokens_[t - 1])) {
          has_value = tokens_[t + 1] == "*" ||
                      tokens_[t + 1] == "&";  // a pointer to a function or an array
          if (!has_value) d.function = last_word;
        }
        if (token.is_word() && !takes_brackets(token)) last_word = token.text;
      }
      t = token == "<" && d.function.empty() && !has_value ? tokens_.after_angles(t)
                                                           : tokens_.after(t);
    }
    found_.push_back(d);
    return tokens_[d.end] == "}" && !d.body && d.end > begin ? d.end : d.end + 1;
  }

  static void note_word(const Token& token, Declaration& d) {
    d.kernel |= token == "__global__";
    d.device |= token == "__device__";
    d.host |= token == "__host__";
    d.is_constexpr |= token == "constexpr" || token == "consteval";
  }

  const Tokens& tokens_;
  std::vector<Scope> scopes_;
  std::vector<Declaration> found_;
};

}  // namespace

std::vector<Declaration> outline(const Tokens& tokens) { return Reader(tokens).read(); }

}  // namespace gpulab
