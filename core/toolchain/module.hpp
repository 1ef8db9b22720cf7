#pragma once

#include "toolchain/precompiled_headers.hpp"

namespace gpulab {

inline constexpr std::size_t max_source_bytes = 1'000'000;

// A variant's shared library, or why there is none.
struct Module {
  fs::path file;  // empty if it was not built
  std::string compiler, flags;
  std::string messages;  // what the compilers printed
  int cuda_major = 0;
  Obstacle obstacle;  // set if the fault is this machine's and not the source's
  bool cached = false;
  bool timed_out = false;
};

// Compiles, unless the cache holds this source with these headers and flags.
Module build_module(const Recipe& recipe);
// For the emulator. Most CUDA files need only the lean headers, which halve the time to compile.
Module build_lean_first(Recipe recipe, PrecompiledHeaders* precompiled = nullptr);
// Builds empty functions instead of the source. It has an obstacle if this machine cannot build
// such a file. Both of the above throw, as this does, if the fault is in what the lab declares.
Module build_empty_module(Recipe recipe);

// A lab's own variants live in its folder: sources, and modules with a record of how each was
// built.
fs::path variant_source(const Lab& lab, const VariantSpec& variant);
fs::path variant_binary(const Lab& lab, const VariantSpec& variant);
// Changes with the file, the spec's further sources beside it, and all that they include.
std::string hash_of_sources(const fs::path& source, const VariantSpec& spec);
std::string variant_source_hash(const Lab& lab, const VariantSpec& variant);
// Changes with its installed module too.
std::string variant_hash(const Lab& lab, const VariantSpec& variant);
std::string record_of(const Module& module, const std::string& source_hash);
void install_module(const Module& module, const fs::path& binary,
                    const std::string& source_hash = "");
// Whether its installed module was built from its sources as they are now.
bool is_installed_as_written(const Lab& lab, const VariantSpec& variant);
// For any usual machine, and for this one's GPUs too unless the toolkit cannot serve them at all.
Module build_for_shipping(const Lab& lab, const VariantSpec& variant, const Machine& machine,
                          bool warnings_are_errors = false);
// The installed module if it suits the machine, else one built from the source.
Module variant_module(const Lab& lab, const VariantSpec& variant, const Machine& machine);

}  // namespace gpulab
