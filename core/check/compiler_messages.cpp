#include "check/compiler_messages.hpp"

#include <regex>

#include "check/cuda_names.hpp"
#include "check/libraries.hpp"
#include "check/shared_variables.hpp"

namespace gpulab {
namespace {

constexpr std::size_t most_shown = 5, longest_message = 400;

struct Message {
  std::string level, text;  // error, warning or optimized
  std::optional<SourceLine> place;
  std::string file;  // where the compiler put it, which may be a header of ours or the system's

  // The first thing that it quotes, or the header that it cannot find.
  std::string subject() const {
    static const std::regex named(
        R"(^(\S+): No such file|no member (?:named )?['"](\w+)|['"`]([^'"]+)['"])");
    const std::size_t member = text.find("no member");
    const std::string from = text.substr(member == std::string::npos ? 0 : member);
    std::smatch match;
    return std::regex_search(from, match, named) ? match.str(1) + match.str(2) + match.str(3) : "";
  }
};

bool is_authors(const std::string& file) {
  return !file.starts_with('/') && !file.starts_with("sdk/") && !file.starts_with('<') &&
         !file.ends_with("prelude.hpp");
}

// An error inside a template or a macro is put at the author's line that the compiler named last.
std::vector<Message> parse_messages(const std::string& printed) {
  static const std::regex located(
      R"(^(?:In file included from )?(.+?)(?::(\d{1,7})(?::\d+)?[:,]|\((\d{1,7})\):) *)"
      R"((?:(?:fatal |catastrophic )?(error|warning|optimized)(?: #[-\w]+)? ?: (.*))?)");
  static const std::regex unlocated(
      R"((undefined reference to .*|multiple definition of .*)|(?:error|fatal) *: (.*))");
  std::vector<Message> messages;
  std::optional<SourceLine> last;
  for (const auto& whole : lines_of(printed)) {
    const std::string line = whole.substr(0, 1000);
    std::smatch match;
    if (line.starts_with(' ') || line.starts_with("collect2")) continue;
    if (!mentions(line, "undefined reference") && std::regex_search(line, match, located)) {
      if (is_authors(match[1])) last = SourceLine{match[1], std::stoi(match.str(2) + match.str(3))};
      if (match[4].matched)
        messages.push_back({match[4], match.str(5).substr(0, longest_message), last, match[1]});
    } else if (std::regex_search(line, match, unlocated)) {
      messages.push_back(
          {"error", (match.str(1) + match.str(2)).substr(0, longest_message), {}, ""});
    }
  }
  return messages;
}

class Reader {
 public:
  explicit Reader(const Subject& subject)
      : s_(subject), source_(lines_of(read_file(subject.file, max_source_bytes))) {}

  Finding error(const Message& message) const {
    const std::string name = message.subject();
    if (auto finding = forbidden_library(s_.task, {name})) return *finding;
    const bool of_function = name == s_.lab->signature.function ||
                             mentions(name, ' ' + s_.lab->signature.function + '(');
    static const std::regex misdeclared(
        "undefined reference|conflicting decl|ambiguating|and later 'static'|linkage|incompatible "
        "with");
    if ((of_function && std::regex_search(message.text, misdeclared)) ||
        mentions(message.text, "distinguished by return type"))
      return wrong_signature();
    Finding finding = plain(Severity::error, "compile-error", message);
    if (const auto advice = advice_on_old_code(name, message.text);
        advice && s_.task.backend == Backend::cuda)
      std::tie(finding.kind, finding.hint) = std::pair{"old-cuda", *advice};
    if (mentions(message.text, "gpulab_emulator::LaunchBy") ||
        mentions(message.text, "gpulab_values"))
      finding = plain(Severity::error, "compile-error",
                      {"error", "the arguments of this launch do not fit the kernel's parameters",
                       message.place, ""});
    return finding;
  }

  Finding plain(Severity severity, const char* kind, const Message& message) const {
    const std::string code = message.place ? code_at(*message.place) : "";
    return {severity, kind,
            (message.place ? message.place->text() + ": " : "") + message.text +
                (code.empty() ? "" : "\n    " + code),
            "", message.place};
  }

  std::string code_at(const SourceLine& place) const {
    const auto index = static_cast<std::size_t>(place.line - 1);
    return place.file == s_.file.filename() && index < source_.size()
               ? trim(source_[index]).substr(0, 200)
               : "";
  }

  // The first line of code that holds the text.
  std::optional<SourceLine> line_with(const std::string& text) const {
    const auto found = std::ranges::find_if(source_, [&](const std::string& line) {
      return mentions(replace_all(line.substr(0, line.find("//")), " (", "("), text);
    });
    return found == source_.end()
               ? std::nullopt
               : std::optional(
                     SourceLine{s_.file.filename(), static_cast<int>(found - source_.begin() + 1)});
  }

 private:
  Finding wrong_signature() const {
    const Signature& signature = s_.lab->signature;
    const auto place = line_with(' ' + signature.function + '(');
    return {
        Severity::error, "wrong-signature",
        fmt::format("The file does not define the task's function, whose signature is\n    {}{}",
                    signature.text,
                    place ? fmt::format("\n{} has\n    {}", place->text(), code_at(*place)) : ""),
        "The name and every type must match, const included. It must not be static, in a "
        "namespace, or a kernel.",
        place};
  }

  const Subject& s_;
  Strings source_;
};

// GCC prints "assigned OpenACC gang vector loop parallelism" for each loop.
void add_loop_feedback(const Reader& reader, const std::vector<Message>& messages,
                       std::vector<Finding>& findings) {
  const bool any_gang = std::ranges::any_of(messages, [](const Message& m) {
    return m.level == "optimized" && mentions(m.text, "gang");
  });
  Strings loops;
  std::optional<SourceLine> lonely = any_gang ? std::nullopt : reader.line_with("acc parallel");
  for (const auto& message : messages) {
    if (message.level != "optimized" || !message.place ||
        !mentions(message.text, "loop parallelism"))
      continue;
    const std::string level =
        replace_all(replace_all(message.text, "assigned OpenACC ", ""), " loop parallelism", "");
    add_once(loops, fmt::format("{} {}", message.place->text(), level));
    if (!lonely && !mentions(level, "gang") &&
        (!any_gang || mentions(reader.code_at(*message.place), "kernels")))
      lonely = message.place;
  }
  if (lonely) {
    findings.push_back(
        {Severity::warning, "one-gang",
         fmt::format(
             "GCC runs the loop at {} in one gang, which leaves nearly all of the GPU idle.",
             lonely->text()),
         "GCC seldom finds the parallelism in `kernels`. Say it yourself, with `parallel loop`.",
         lonely});
  }
  if (!loops.empty())
    findings.push_back({Severity::note, "loops",
                        "What the compiler made of each loop: " + join(loops, "; ") + '.'});
}

}  // namespace

std::vector<Finding> compiler_findings(const Subject& subject, const Module& module) {
  const Reader reader(subject);
  const std::vector<Message> messages = parse_messages(module.messages);
  std::vector<Finding> findings;
  for (const auto& message : messages) {
    if (findings.size() == most_shown) break;
    if (module.file.empty() && message.level == "error") findings.push_back(reader.error(message));
    if (!module.file.empty() && message.level == "warning" && is_authors(message.file) &&
        !mentions(message.text, "unused-function") && !mentions(message.text, "never referenced"))
      findings.push_back(reader.plain(Severity::warning, "compiler-warning", message));
  }
  if (module.file.empty() && findings.empty())
    findings.push_back({Severity::error, "compile-error",
                        "It does not compile:\n" + module.messages.substr(0, 2000)});
  if (!module.file.empty() && subject.task.backend == Backend::openmp)
    append(findings, shared_variable_findings(module.messages));
  if (module.file.empty() || subject.task.backend != Backend::openacc) return findings;
  if (module.compiler.starts_with("nvc++")) {
    findings.push_back(
        {Severity::note, "loops",
         "What the compiler made of each loop:\n" + trim(module.messages).substr(0, 2000)});
  } else {
    add_loop_feedback(reader, messages, findings);
  }
  return findings;
}

std::optional<std::string> missing_from_emulator(const std::string& printed) {
  constexpr std::string_view marked = "not emulated: ";
  for (const auto& message : parse_messages(printed)) {
    if (message.level != "error") continue;
    if (message.text.starts_with(marked)) return message.text.substr(marked.size());
    // Where the toolkit's headers are among the system's, they are found and then fail.
    if (message.file.starts_with('/') &&
        is_cuda_header(message.file.substr(message.file.rfind("include/") + 8)))
      return fs::path(message.file).filename();
    std::string name = message.subject();
    if (mentions(message.text, "No such file") && is_cuda_header(name)) return name;
    static const std::regex unknown(
        "not declared|not been declared|does not name|no member|must be available|is not a member");
    if (!advice_on_old_code(name, message.text) && std::regex_search(message.text, unknown) &&
        is_cuda_name(name))
      return name;
  }
  return std::nullopt;
}

}  // namespace gpulab
