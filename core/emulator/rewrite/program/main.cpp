// gpulab-rewrite cuda FOR_HOST FOR_GPU CHECKED UNCHECKED [HEADERS]: from the two preprocessed forms
// of a CUDA file to its two copies in C++. HEADERS is the text of those that are precompiled.
// With `counted` for `cuda`, the first copy is a counted one.
// gpulab-rewrite listing LISTING ASSEMBLY: gives a counted copy its tables of instructions.
// gpulab-rewrite c|c++ PREPROCESSED REWRITTEN: for a file with OpenACC or OpenMP.
//
// It is a program so that it runs where the compilers do, in the sandbox too.
#include <boost/algorithm/string/replace.hpp>
#include <cstdio>

#include "base/files.hpp"
#include "base/text.hpp"
#include "emulator/listing/listing.hpp"
#include "emulator/rewrite/directives/rewrite_directives.hpp"
#include "emulator/rewrite/passes.hpp"
#include "emulator/rewrite/rewrite.hpp"

namespace gpulab {
namespace {

std::string read_code(const std::string& file) { return read_file(file, 50'000'000); }

bool has_no_errors(const std::string& errors) {
  std::fputs(errors.c_str(), stderr);
  return errors.empty();
}

bool write_with_directives(const std::string& file, const std::string& text, Language language) {
  const RewrittenDirectives rewritten = rewrite_directives(text, language);
  return has_no_errors(rewritten.errors) && write_new_file(file, rewritten.code);
}

bool rewrite_cuda_files(const Strings& files, Hooks hooks) {
  Rewritten rewritten = rewrite_cuda(merge_passes(read_code(files.at(0)), read_code(files.at(1))),
                                     files.size() > 4 ? read_code(files[4]) : "", hooks);
  // Each copy has flags of its own, and so headers that were compiled with those.
  boost::replace_first(rewritten.unchecked, "gpulab-pch/standard.h.gch",
                       "gpulab-pch/unchecked.gch");
  return has_no_errors(rewritten.errors) &&
         write_with_directives(files.at(2), rewritten.checked, Language::cpp) &&
         write_new_file(files.at(3), rewritten.unchecked);
}

bool rewrite_files(const std::string& language, const Strings& files) {
  if (language == "cuda") return rewrite_cuda_files(files, Hooks::checking);
  if (language == "counted") return rewrite_cuda_files(files, Hooks::counting);
  if (language == "listing")
    return write_new_file(files[1], add_instruction_tables(read_file(files[0], 200'000'000)));
  return write_with_directives(files[1], read_code(files[0]),
                               language == "c" ? Language::c : Language::cpp);
}

}  // namespace
}  // namespace gpulab

int main(int argc, char** argv) {
  if (argc < 4) return 2;
  try {
    return gpulab::rewrite_files(argv[1], {argv + 2, argv + argc}) ? 0 : 1;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 1;
  }
}
