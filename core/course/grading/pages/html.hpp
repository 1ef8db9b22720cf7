// What the pages of a grading share. They hold no script, and load nothing from a network.
#pragma once

#include <string>

namespace gpulab {

// Anybody's text, in any bytes, made to stay text.
std::string html_text(const std::string& text);
// A relative path as the value of an href.
std::string html_address(const std::string& path);

std::string html_page(const std::string& title, const std::string& body);
// A page that shows a student's own, in which no script runs and nothing is fetched.
std::string sealed_page(const std::string& students_html);

}  // namespace gpulab
