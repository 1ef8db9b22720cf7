// <regex>, with the part that reads a pattern compiled once, in regex.cpp. It takes seconds.
#pragma once

#include <regex>

extern template class std::__detail::_Compiler<std::regex_traits<char>>;
