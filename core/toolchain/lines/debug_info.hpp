#pragma once

#include <elfutils/libdw.h>

#include <cstdio>
#include <memory>
#include <string>
#include <vector>

namespace gpulab {

struct CodeLocation {
  std::string file;
  int line = 0;
};

// The DWARF of a shared library.
class DebugInfo {
 public:
  explicit DebugInfo(const char* path);
  // The line of the instruction, then the call sites of the inlined calls around it, innermost
  // first.
  std::vector<CodeLocation> locations_of(Dwarf_Addr address) const;

 private:
  struct Close {
    void operator()(std::FILE* file) const { std::fclose(file); }
    void operator()(Elf* elf) const { elf_end(elf); }
    void operator()(Dwarf* dwarf) const { dwarf_end(dwarf); }
  };

  struct FunctionRange {
    Dwarf_Addr begin = 0, end = 0;
    Dwarf_Die function;
  };

  void index_functions(Dwarf_Die parent);

  std::unique_ptr<std::FILE, Close> file_;
  std::unique_ptr<Elf, Close> elf_;
  std::unique_ptr<Dwarf, Close> dwarf_;
  std::vector<FunctionRange> ranges_;
};

}  // namespace gpulab
