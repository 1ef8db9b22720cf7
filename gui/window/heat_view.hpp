#pragma once

#include <QTreeWidget>

#include "profile/profile.hpp"

namespace gpulab {

// A kernel's source, with each line coloured by its share of the cost.
class HeatView : public QTreeWidget {
 public:
  HeatView();
  // Chooses the costliest line. `counted` may be null, and must outlive its showing.
  void show_lines(const Profile& profile, const Counted* counted);
  // Null if the chosen line has no counts.
  const LineProfile* chosen_line() const;

 private:
  std::map<const QTreeWidgetItem*, const LineProfile*> lines_;
};

}  // namespace gpulab
