#pragma once

#include <cstdint>
#include <string>

namespace gpulab {

// Numbers as people type them: 1e6, 1_000_000, 1,000,000, 2^20, 1M, 64Ki. Each throws, with the
// cause, if the text is no such number or could mean two.
double parse_real(const std::string& text);
std::int64_t parse_integer(const std::string& text);
// 60, 60s, 500ms, 2 min, 1h
double parse_seconds(const std::string& text);
// 2% or 0.02
double parse_fraction(const std::string& text);
// The same, and it may be over 1.
double parse_ratio(const std::string& text);

// Whether it reads as one number with commas between its thousands.
bool has_thousands_commas(const std::string& text);

}  // namespace gpulab
