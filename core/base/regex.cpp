#include "base/regex.hpp"

template class std::__detail::_Compiler<std::regex_traits<char>>;
