#pragma once

#include "document/document.hpp"

namespace gpulab {

// In what both browsers and Qt's text understand.
std::string block_html(const Block& each);
// Its caption and its note.
std::string html_under(const block::Figure& figure);
// Qt's style sheet for it, with the text of that size in pixels.
std::string style_for_qt(int pixels, bool on_dark = false);

std::string document_html(const Document& document);
std::string document_pdf(const Document& document);
// The pages of the PDF, that many pixels wide.
std::vector<QImage> document_pages(const Document& document, int width, std::size_t most);
std::string document_docx(const Document& document);
// The figures go in a folder beside the file.
void save_markdown(const Document& document, const fs::path& file);

}  // namespace gpulab
