// Apart from the rest, since it alone needs to find labs.
#include "base/translation.hpp"
#include "plugin/catalog.hpp"
#include "results/results.hpp"

namespace gpulab {

std::string Results::shown_title() const {
  if (language() == "en") return title;
  return tr_in_lab(folder_of_lab_for(file.parent_path().parent_path(), lab), title);
}

}  // namespace gpulab
