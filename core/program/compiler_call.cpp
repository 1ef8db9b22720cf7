#include "program/compiler_call.hpp"

#include <deque>

#include "base/error.hpp"
#include "base/regex.hpp"

namespace gpulab {
namespace {

using Goal = CompilerCall::Goal;

bool is_any_of(const std::string& word, const char* pattern) {
  return std::regex_match(word, std::regex(pattern));
}

// nvcc's long names, as GCC has them.
std::string short_name(const std::string& flag) {
  static const std::map<std::string, std::string> names = {
      {"--output-file", "-o"},
      {"--include-path", "-I"},
      {"--system-include", "-isystem"},
      {"--pre-include", "-include"},
      {"--define-macro", "-D"},
      {"--undefine-macro", "-U"},
      {"--library", "-l"},
      {"--library-path", "-L"},
      {"--std", "-std"},
      {"--x", "-x"},
      {"--compiler-options", "-Xcompiler"},
      {"--linker-options", "-Xlinker"},
      {"--compile", "-c"},
      {"--device-c", "-c"},
      {"-dc", "-c"},
      {"--device-w", "-c"},
      {"-dw", "-c"},
      {"--device-link", "-dlink"},
      {"--lib", "-lib"},
      {"--preprocess", "-E"},
      {"--generate-dependencies", "-M"},
      {"--generate-nonsystem-dependencies", "-MM"},
      {"--shared", "-shared"},
      {"--run", "-run"},
      {"-V", "--version"},
      {"--options-file", "-optf"}};
  return names.contains(flag) ? names.at(flag) : flag;
}

class CallReader {
 public:
  CallReader(Dialect dialect, bool c_is_cpp, const Strings& arguments)
      : dialect_(dialect), c_is_cpp_(c_is_cpp), words_(arguments.begin(), arguments.end()) {
    if (dialect == Dialect::gcc) call_.options.sharing = Sharing::nothing;
  }

  CompilerCall read() {
    while (!words_.empty()) {
      const std::string word = take();
      word.starts_with('-') ? read_flag(word) : read_file_name(word);
    }
    return call_;
  }

 private:
  std::string take() {
    std::string word = words_.front();
    words_.pop_front();
    return word;
  }
  void put_back(const Strings& words) { words_.insert(words_.begin(), words.begin(), words.end()); }

  void read_file_name(const std::string& name) {
    auto language = language_of(name);
    if (language == SourceLanguage::c && c_is_cpp_) language = SourceLanguage::cpp;
    if (language && forced_) language = forced_;
    if (language) call_.sources.push_back({.file = name, .language = *language});
    call_.for_linker.push_back(name);
  }

  // A value may be joined to its flag, follow an equals sign, or be the next word.
  void read_flag(const std::string& word) {
    static const std::regex joined("(-[IDULlo])=?(.+)"), assigned("(-[^=]+)=(.*)");
    std::smatch parts;
    const bool is_own_word = is_any_of(word, "-(lineinfo|lib|link|ldir|odir|optf|openmp|lto).*");
    if (!(!is_own_word && std::regex_match(word, parts, joined)) &&
        !std::regex_match(word, parts, assigned))
      parts = {};
    const std::string flag = short_name(parts.empty() ? word : parts.str(1));
    const bool takes_value =
        is_any_of(flag,
                  "-[IDULlox]|-std|-isystem|-iquote|-include|-M[FTQ]|-X\\w+|-optf|-arch|-code|-"
                  "gencode|-ccbin|-maxrregcount|-rdc|-cudart|-odir|-Werror|-t|-ftz|-fmad|"
                  "-prec-(div|sqrt)|-default-stream|-diag-suppress|--(gpu-architecture|gpu-code|"
                  "generate-code|compiler-bindir|maxrregcount|ptxas-options|"
                  "relocatable-device-code|default-stream|cudart|machine|optimize|threads|diag-"
                  "suppress|Werror|ftz|fmad|prec-div|prec-sqrt)");
    std::string value = parts.empty() ? "" : parts.str(2);
    if (takes_value && parts.empty() && (flag != "-Werror" || dialect_ == Dialect::nvcc) &&
        !words_.empty() && !(flag == "-Werror" && words_[0].starts_with('-')))
      value = take();
    if (!read_goal(flag) && !read_compile_flag(flag, value, word) && !read_model_flag(flag, value))
      read_link_flag(flag, value, word);
  }

  bool read_goal(const std::string& flag) {
    static const std::map<std::string, Goal> goals = {
        {"-c", Goal::objects},       {"-lib", Goal::archive},    {"-dlink", Goal::device_link},
        {"-E", Goal::preprocessed},  {"-M", Goal::dependencies}, {"-MM", Goal::dependencies},
        {"--version", Goal::version}};
    if (dialect_ != Dialect::gcc && is_any_of(flag, "--?(ptx|cubin|fatbin|S)"))
      throw Error("The emulator does not cover {}: it makes no code for a GPU.", flag);
    if (!goals.contains(flag)) return false;
    call_.goal = std::max(call_.goal, goals.at(flag));
    return true;
  }

  bool read_compile_flag(const std::string& flag, const std::string& value,
                         const std::string& word) {
    Strings& flags = call_.options.flags;
    if (flag == "-o") {
      call_.output = value;
    } else if (flag == "-I" || flag == "-isystem") {
      for (const auto& folder : dialect_ == Dialect::nvcc ? split(value, ",") : Strings{value}) {
        if (!is_toolkit_folder(folder)) append(flags, {flag, folder});
      }
    } else if (is_any_of(flag, "-[DU]|-iquote|-include")) {
      for (const auto& item : dialect_ == Dialect::nvcc ? split(value, ",") : Strings{value})
        append(flags, {flag, item});
    } else if (flag == "-std") {
      call_.options.standard = value;
    } else if (is_any_of(flag, "--c\\+\\+\\d\\d")) {
      call_.options.standard = flag.substr(2);
    } else if (flag == "-x") {
      forced_ = language_of("file." + value);
    } else if (flag == "-Xcompiler") {
      put_back(split(replace_all(value, "\"", ""), ", "));
    } else if (flag == "-optf") {
      put_back(split(replace_all(read_file(value), "\"", ""), " \n"));
    } else if (is_any_of(flag, "-M[FTQ]")) {
      append(call_.dependency_flags, {flag, value});
    } else if (is_any_of(flag, "-M(M?D|P)")) {
      call_.dependency_flags.push_back(flag);
    } else if (is_any_of(word,
                         "-w|-fpermissive|-fcommon|-f(un)?signed-char|-march=.*|-m(avx|sse|fma|bmi|"
                         "popcnt|f16c).*")) {
      flags.push_back(word);
    } else {
      return false;
    }
    return true;
  }

  bool read_model_flag(const std::string& flag, const std::string& value) {
    CompileOptions& options = call_.options;
    if (is_any_of(flag, "-fopenmp|-mp|-openmp")) {
      options.openmp = true;
    } else if (is_any_of(flag, "-fopenacc|-acc|-ta|-gpu")) {
      options.openacc |= flag != "-gpu";
      if (mentions(value, "managed") && !mentions(value, "nomanaged"))
        options.sharing = Sharing::heap;
      if (is_any_of(value, "multicore|host|.*unified.*")) options.sharing = Sharing::all;

    } else {
      return false;
    }
    return true;
  }

  void read_link_flag(const std::string& flag, const std::string& value, const std::string& word) {
    if (flag == "-l") {
      for (const auto& library : split(value, ",")) {
        const bool is_emulated = is_any_of(library,
                                           "cu(da|dart|dart_static|dadevrt|blas|rand|fft|sparse|"
                                           "solver|libos)|nvToolsExt|nvhpcwrapnvtx");
        call_.links_cuda |= is_emulated;
        if (!is_emulated && library != "gomp") call_.for_linker.push_back("-l" + library);
      }
    } else if (flag == "-L") {
      call_.for_linker.push_back("-L" + value);
    } else if (flag == "-Xlinker") {
      call_.for_linker.push_back("-Wl," + value);
    } else if (word.starts_with("-Wl,") || flag == "-no-pie") {
      call_.for_linker.push_back(word);
    }
    call_.is_shared |= flag == "-shared";
    call_.runs |= flag == "-run";
  }

  Dialect dialect_;
  bool c_is_cpp_;
  std::deque<std::string> words_;
  std::optional<SourceLanguage> forced_;
  CompilerCall call_;
};

}  // namespace

bool is_toolkit_folder(const fs::path& folder) {
  // The system's own folders come after the emulator's anyway.
  return fs::exists(folder / "cuda_runtime.h");
}

CompilerCall parse_compiler_call(Dialect dialect, bool c_is_cpp, const Strings& arguments) {
  return CallReader(dialect, c_is_cpp, arguments).read();
}

}  // namespace gpulab
