// What a marker is shown of one submission.
#pragma once

#include "course/grading/judging/grader.hpp"
#include "course/grading/pages/copies.hpp"
#include "course/grading/pages/likeness.hpp"

namespace gpulab {

struct ShownFile {
  // In the order in which a student's are shown.
  enum class Sort : std::uint8_t { text, page, other, picture };
  Sort sort = Sort::text;
  std::string name;       // a source's is from the answer's folder, as its findings have it
  std::string copy = {};  // empty if there is none
  std::string text = {};
  std::string remark = {};  // on what is not shown
};

struct Answer {
  std::vector<ShownFile> sources;  // the task's own file first
  Likeness likeness;
};

struct Portfolio {
  std::map<std::string, Answer> answers = {};  // by task
  std::vector<ShownFile> documents = {};
  std::size_t documents_left_out = 0;
};

// Makes the copies too. `encoding` is for text that is not UTF-8.
Portfolio portfolio_of(const Student& student, const Grader& grader, const Grader::Work& work,
                       const std::string& encoding, Copies& copies);

}  // namespace gpulab
