#include "check/diagnose/compiler_rules.hpp"

#include <set>

#include "base/regex.hpp"
#include "check/collect/compiler_output.hpp"
#include "check/diagnose/beginners_errors.hpp"
#include "check/diagnose/cuda_names.hpp"
#include "check/diagnose/libraries.hpp"

#include "base/translation.hpp"
#include "emulator/rewrite/toolkit_headers.hpp"
#include "toolchain/authors_files.hpp"

namespace gpulab {
namespace {

using Level = CompilerMessage::Level;
using Messages = std::vector<CompilerMessage>;

constexpr std::size_t most_messages_shown = 5, longest_listing = 2000;

class SourceFile {
 public:
  explicit SourceFile(const fs::path& file) : SourceFile(file, file.filename()) {}
  SourceFile(const fs::path& file, std::string name)
      : name_(std::move(name)),
        text_(fs::is_regular_file(file) ? read_file(file, 100 * max_source_bytes) : ""),
        lines_(lines_of(text_)) {}

  // The errors that follow from such a character would only lead away from it.
  std::optional<Diagnosis> lookalike_behind(const Messages& messages) const {
    auto lookalike = find_lookalike(name_, text_);
    const auto is_near = [&](const CompilerMessage& message) {
      return message.level == Level::error && message.place &&
             std::abs(message.place->line - lookalike->place->line) <= 2;
    };
    if (!lookalike || std::ranges::none_of(messages, is_near)) return std::nullopt;
    lookalike->seen.push_back(phrase::source_line(code_at(lookalike->place)));
    return lookalike;
  }

  std::string code_at(const Place& place) const {
    const bool is_here =
        place && place->file == name_ && place->line >= 1 && place->line <= std::ssize(lines_);
    return is_here ? trim(lines_[static_cast<std::size_t>(place->line - 1)]).substr(0, 200) : "";
  }

  // The first line of code that holds the text.
  Place line_with(const std::string& text) const {
    const auto found = std::ranges::find_if(lines_, [&](const std::string& line) {
      return mentions(replace_all(line.substr(0, line.find("//")), " (", "("), text);
    });
    return found == lines_.end() ? Place()
                                 : SourceLine{name_, static_cast<int>(found - lines_.begin() + 1)};
  }

  Diagnosis quoted(Kind kind, Weight weight, const CompilerMessage& message) const {
    Diagnosis diagnosis{.kind = kind, .weight = weight, .place = message.place};
    diagnosis.seen = {message.place ? phrase::compiler_says(message.place, message.text)
                                    : phrase::verbatim(message.text)};
    if (const std::string code = code_at(message.place); !code.empty())
      diagnosis.seen.push_back(phrase::source_line(code));
    return diagnosis;
  }

 private:
  std::string name_, text_;
  Strings lines_;
};

bool is_about_signature(const CompilerMessage& message, const std::string& function) {
  static const std::regex misdeclared(
      "undefined reference|conflicting decl|ambiguating|and later 'static'|linkage|incompatible "
      "with");
  const std::string name = message.subject();
  const bool is_of_function = name == function || mentions(name, ' ' + function + '(');
  return (is_of_function && std::regex_search(message.text, misdeclared)) ||
         mentions(message.text, "distinguished by return type");
}

Diagnosis wrong_signature(const Signature& signature, const SourceFile& source) {
  const Place place = source.line_with(' ' + signature.function + '(');
  Diagnosis diagnosis{.kind = Kind::wrong_signature,
                      .place = place,
                      .seen = {phrase::function_missing(signature.text)},
                      .advice = {phrase::signature_must_match()}};
  if (place) diagnosis.seen.push_back(phrase::function_found(place, source.code_at(place)));
  return diagnosis;
}

SourceFile file_of(const CompilerMessage& message) {
  const std::string name = message.place.value_or(SourceLine()).file;
  return {name, name};
}

Diagnosis diagnose_cuda_error(const SourceFile& source, const CompilerMessage& message) {
  Diagnosis diagnosis = source.quoted(Kind::compile_error, Weight::fault, message);
  if (const auto advice = advice_on_old_code(message.subject(), message.text)) {
    diagnosis.kind = Kind::old_cuda;
    diagnosis.advice = {*advice};
  } else if (const auto slip = advice_on_slip(message, source.code_at(message.place))) {
    diagnosis.advice = {*slip};
  }
  return diagnosis;
}

Diagnosis diagnose_error(const Subject& subject, const SourceFile& source,
                         const CompilerMessage& message) {
  if (auto forbidden = forbidden_library(subject.task, {message.subject()})) return *forbidden;
  // A message that names no function is taken to be about the first.
  const Interface interface = subject.lab->interface_of(subject.task);
  const auto is_named = [&](const Signature& signature) {
    return is_about_signature(message, signature.function) &&
           mentions(message.text, signature.function);
  };
  const auto named = std::ranges::find_if(interface.functions, is_named);
  const Signature& signature = named == interface.functions.end() ? interface.functions[0] : *named;
  if (is_about_signature(message, signature.function)) return wrong_signature(signature, source);
  return subject.task.backend == Backend::cuda
             ? diagnose_cuda_error(source, message)
             : source.quoted(Kind::compile_error, Weight::fault, message);
}

using MessageRule = std::function<Diagnosis(const CompilerMessage&)>;

Diagnoses diagnose_errors(const std::string& printed, const Messages& messages,
                          const MessageRule& rule) {
  Diagnoses diagnoses;
  for (const auto& message : messages) {
    // A line's later errors follow from its first.
    const bool is_sequel =
        message.place && !diagnoses.empty() && diagnoses.back().place == message.place;
    if (message.level == Level::error && !is_sequel && diagnoses.size() < most_messages_shown)
      diagnoses.push_back(rule(message));
  }
  if (diagnoses.empty())
    diagnoses.push_back({.kind = Kind::compile_error,
                         .seen = {phrase::does_not_compile(printed.substr(0, longest_listing))}});
  return diagnoses;
}

// GCC prints "assigned OpenACC gang vector loop parallelism" for each loop.
Diagnoses diagnose_loops(const SourceFile& source, const Messages& messages) {
  const bool any_gang = std::ranges::any_of(messages, [](const CompilerMessage& message) {
    return message.level == Level::optimized && mentions(message.text, "gang");
  });
  Strings loops;
  Place lonely = any_gang ? std::nullopt : source.line_with("acc parallel");
  for (const auto& message : messages) {
    if (message.level != Level::optimized || !message.place ||
        !mentions(message.text, "loop parallelism"))
      continue;
    const std::string level =
        replace_all(replace_all(message.text, "assigned OpenACC ", ""), " loop parallelism", "");
    add_once(loops, fmt::format("{} {}", message.place->text(), level));
    const bool is_outermost = !any_gang || mentions(source.code_at(message.place), "kernels");
    if (!lonely && is_outermost && !mentions(level, "gang")) lonely = message.place;
  }
  Diagnoses diagnoses;
  if (lonely)
    diagnoses.push_back(
        {.kind = Kind::one_gang,
         .weight = Weight::warning,
         .place = lonely,
         .seen = {phrase::one_gang(lonely)},
         .advice = {source.line_with("acc kernels") ? phrase::say_parallel_loop()
                                                    : phrase::parallel_needs_loop()}});
  if (!loops.empty())
    diagnoses.push_back({.kind = Kind::loops,
                         .weight = Weight::note,
                         .seen = {phrase::loops_became(join(loops, "; "))}});
  return diagnoses;
}

// GCC turns each of OpenMP's features into calls, and the emulator lacks some of those.
std::optional<std::string> missing_directive_feature(const CompilerMessage& message) {
  static const std::regex of_a_runtime("(GOMP|omp|acc)_\\w+");
  const std::string name = message.subject();
  if (!mentions(message.text, "undefined reference") || !std::regex_match(name, of_a_runtime))
    return std::nullopt;
  return mentions(name, "reduction") ? msgid("OpenMP's `task` modifier in a reduction") : name;
}

// The emulator has only the everyday parts of these, and cannot tell a part that it lacks from a
// slip.
std::optional<std::string> missing_library_part(const CompilerMessage& message) {
  static const std::regex absent(
      R"('(\w+)' (?:is not a member of|in namespace) '((?:thrust|cub|cuda|nvcuda|cooperative_groups|cg)\b[\w:]*)')"),
      absent_scope(R"('((?:thrust|cub|cuda|nvcuda)::[\w:]+)' has not been declared)"),
      absent_member(
          R"((?:class|struct) ((?:thrust|cub|cuda|cooperative_groups)::\w+).* has no member named '(\w+)')"),
      absent_form(R"(no matching function for call to '(thrust|cub|cuda|cooperative_groups)::)"),
      library_header(R"(gpulab/emulator/libraries/(\w+))");
  std::smatch match;
  if (std::regex_search(message.text, match, absent)) return match.str(2) + "::" + match.str(1);
  if (std::regex_search(message.text, match, absent_scope)) return match.str(1);
  if (std::regex_search(message.text, match, absent_member))
    return match.str(1) + "::" + match.str(2);
  // With no line of the author's behind it, the error is our own header's.
  if (!message.place && mentions(message.file, "gpulab/emulator/"))
    return translatable("these headers together: {}", message.text);
  if (!std::regex_search(message.text, match, absent_form) &&
      !std::regex_search(message.file, match, library_header))
    return std::nullopt;
  return translatable("the use of {} at {}, unless that is itself wrong: {}", match.str(1),
                      message.place.value_or(SourceLine()).text(), message.text);
}

bool is_worth_telling(const CompilerMessage& warning) {
  return is_authors_file(warning.file) && !mentions(warning.text, "unused-function") &&
         !mentions(warning.text, "never referenced") && !mentions(warning.text, "gpulab_");
}

// The emulator's headers mark it as deprecated, with the name that CUDA 13 lacks.
std::optional<std::string> old_name_in(const CompilerMessage& warning) {
  static const std::regex marked(R"(CUDA 13 lacks ([\w.]+))");
  std::smatch match;
  return std::regex_search(warning.text, match, marked) ? std::optional(match.str(1))
                                                        : std::nullopt;
}

Diagnoses diagnose_warnings(const Messages& messages,
                            const std::function<SourceFile(const CompilerMessage&)>& source_of) {
  Diagnoses old, others;
  std::set<std::string> old_names;
  for (const auto& message : messages) {
    if (message.level != Level::warning) continue;
    if (const auto name = old_name_in(message)) {
      if (!old_names.insert(*name).second) continue;
      old.push_back(
          {.kind = Kind::old_cuda,
           .weight = Weight::warning,
           .place = message.place,
           .seen = {phrase::runs_only_here(message.place)},
           .advice = {advice_on_old_code(*name, *name).value_or(phrase::verbatim(message.text))}});
    } else if (is_worth_telling(message) && others.size() < most_messages_shown) {
      others.push_back(source_of(message).quoted(Kind::compiler_warning, Weight::warning, message));
    }
  }
  append(old, others);
  return old;
}

}  // namespace

Diagnoses diagnose_program_errors(const std::string& printed) {
  const Messages messages = parse_compiler_output(printed);
  const auto first = std::ranges::find(messages, Level::error, &CompilerMessage::level);
  if (const auto lookalike =
          first == messages.end() ? std::nullopt : file_of(*first).lookalike_behind(messages))
    return {*lookalike};
  return diagnose_errors(printed, messages, [](const CompilerMessage& message) {
    return diagnose_cuda_error(file_of(message), message);
  });
}

Diagnoses diagnose_program_warnings(const std::string& printed) {
  return diagnose_warnings(parse_compiler_output(printed), file_of);
}

bool uses_old_cuda(const std::string& printed) { return mentions(printed, "CUDA 13 lacks"); }

Diagnoses diagnose_build(const Subject& subject, const Module& module) {
  const SourceFile source(subject.file);
  const auto source_of = [&](const CompilerMessage& message) {
    const bool is_in_other =
        message.place && has(subject.task.other_sources(), message.place->file);
    return is_in_other ? SourceFile(subject.file.parent_path() / message.place->file) : source;
  };
  const Messages messages = parse_compiler_output(module.messages);
  if (module.file.empty()) {
    if (const auto lookalike = source.lookalike_behind(messages)) return {*lookalike};
    return diagnose_errors(module.messages, messages, [&](const CompilerMessage& message) {
      return diagnose_error(subject, source_of(message), message);
    });
  }
  Diagnoses diagnoses = diagnose_warnings(messages, source_of);

  if (subject.task.backend != Backend::openacc) return diagnoses;
  if (module.compiler.starts_with("nvc++")) {
    diagnoses.push_back(
        {.kind = Kind::loops,
         .weight = Weight::note,
         .seen = {phrase::loops_listing(trim(module.messages).substr(0, longest_listing))}});
  } else {
    append(diagnoses, diagnose_loops(source, messages));
  }
  return diagnoses;
}

std::optional<std::string> missing_from_emulator(const std::string& printed) {
  constexpr std::string_view marked = "not emulated: ";  // by the rewriter
  static const std::regex unknown(
      "not declared|not been declared|does not name|no member|must be available|is not a member");
  for (const auto& message : parse_compiler_output(printed)) {
    if (message.level != Level::error) continue;
    if (message.text.starts_with(marked)) return message.text.substr(marked.size());
    if (auto feature = missing_directive_feature(message)) return feature;
    if (auto part = missing_library_part(message)) return part;
    // Where the toolkit's headers are among the system's, they are found and then fail.
    if (auto header = toolkit_header_at(message.file)) return header;
    std::string name = message.subject();
    if (mentions(message.text, "No such file") && is_toolkit_header(name)) return name;
    const bool is_slip = advice_on_old_code(name, message.text) || advice_on_slip(message, "");
    if (!is_slip && std::regex_search(message.text, unknown) && is_cuda_name(name)) return name;
  }
  return std::nullopt;
}

Place ignored_directive_in(const Module& module) {
  for (const auto& message : parse_compiler_output(module.messages)) {
    if (message.is_of_ignored_directive()) return message.place;
  }
  return std::nullopt;
}

Place comma_operator_in_shape(const Subject& subject, const Module& module) {
  for (const auto& message : parse_compiler_output(module.messages)) {
    // nvcc does not name the operator.
    if (!mentions(message.text, "operand of comma operator") &&
        !mentions(message.text, "expression has no effect"))
      continue;
    const std::string code = SourceFile(subject.file).code_at(message.place);
    if (mentions(code, "dim3") || mentions(code, "<<<")) return message.place;
  }
  return std::nullopt;
}

}  // namespace gpulab
