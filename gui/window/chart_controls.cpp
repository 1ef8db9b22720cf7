#include "window/chart_controls.hpp"

#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <set>

#include "base/translation.hpp"
#include "base/units.hpp"
#include "drawing/qt_text.hpp"

namespace gpulab {
namespace {

using Choices =
    std::vector<std::pair<std::string, std::string>>;  // the text, and what it stands for

Choices choices_of(const Strings& names) {
  Choices choices;
  for (const auto& name : names) choices.emplace_back(name, name);
  return choices;
}

Choices translated_choices(const Strings& names) {
  Choices choices;
  for (const auto& name : names) choices.emplace_back(tr(name), name);
  return choices;
}

// Leaves the box alone if nothing changed, since it may be open while a run fills in.
void offer(QComboBox& box, const Choices& choices) {
  bool same = box.count() == static_cast<int>(choices.size());
  for (int i = 0; same && i < box.count(); ++i)
    same = box.itemText(i) == qt(choices[static_cast<std::size_t>(i)].first);
  if (same) return;
  const QSignalBlocker quiet(box);
  const QVariant chosen = box.currentData();
  box.clear();
  for (const auto& [text, value] : choices) box.addItem(qt(text), qt(value));
  box.setCurrentIndex(std::max(0, box.findData(chosen)));
  box.setEnabled(choices.size() > 1);
}

std::string chosen_in(const QComboBox* box) { return box->currentData().toString().toStdString(); }

// The first means no choice. Each other holds the settings that tell its problem from the rest.
Choices problems_of(const Runs& runs) {
  Choices choices = {{tr("the largest"), "{}"}};
  std::set<std::string> seen = {"{}"};
  for (const auto* results : runs) {
    const Json fixed = fixed_params(*results);
    for (const auto& m : results->measurements) {
      Json problem = results->problem_of(m);
      for (const auto& item : fixed.items()) problem.erase(item.key());
      if (choices.size() < 500 && seen.insert(dump(problem)).second)
        choices.emplace_back(format_params(problem), dump(problem));
    }
  }
  return choices;
}

}  // namespace

ChartControls::ChartControls()
    : kind_(new QComboBox),
      baseline_(new QComboBox),
      metric_(new QComboBox),
      x_(new QComboBox),
      at_(new QComboBox),
      variants_(new QMenu(this)) {
  auto* grid = new QGridLayout(this);
  grid->setContentsMargins(6, 2, 6, 4);
  grid->setVerticalSpacing(1);
  int column = 0;
  for (const auto& [box, name] : {std::pair{kind_, msgid("Chart")},
                                  {baseline_, msgid("Baseline")},
                                  {metric_, msgid("Metric")},
                                  {x_, msgid("Along")},
                                  {at_, msgid("Problem")}}) {
    auto* label = new QLabel(qtr(name));
    label->setBuddy(box);
    box->setObjectName(QString(name).toLower());
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    grid->addWidget(label, 0, column);
    grid->addWidget(box, 1, column);
    grid->setColumnStretch(column++, box == at_ || box == baseline_ ? 3 : 2);
    connect(box, &QComboBox::currentIndexChanged, this, &ChartControls::changed);
  }
  auto* button = new QPushButton(qtr("Variants"));
  button->setMenu(variants_);
  variants_->setObjectName("variants");
  grid->addWidget(button, 1, column);
  offer(*kind_, translated_choices(chart_kinds()));
  offer(*metric_, translated_choices({"total", "kernel"}));
}

void ChartControls::set_runs(const Runs& runs) {
  if (std::exchange(lab_, runs[0]->lab) != runs[0]->lab) {
    const QSignalBlocker quiet(baseline_);
    baseline_->clear();
    hidden_.clear();
  }
  Strings names, common = runs[0]->variant_names();
  for (const auto* results : runs) {
    const Strings own = results->variant_names();
    for (const auto& name : own) add_once(names, name);
    std::erase_if(common, [&](const std::string& name) {
      return !has(own, name) || name == runs[0]->baseline;
    });
  }
  Choices baselines = {{runs[0]->baseline, ""}}, along = {{gpulab::tr("the first sweep"), ""}};
  append(baselines, choices_of(common));
  append(along, choices_of(sweep_names(runs)));
  offer(*baseline_, baselines);
  offer(*x_, along);
  offer(*at_, problems_of(runs));
  if (variants_->isVisible()) return;
  variants_->clear();
  for (const auto& name : names) {
    QAction* action = variants_->addAction(qt(name).replace('&', "&&"));
    action->setData(qt(name));
    action->setCheckable(true);
    action->setChecked(!has(hidden_, name));
    connect(action, &QAction::toggled, [this, name](bool shown) {
      std::erase(hidden_, name);
      if (!shown) hidden_.push_back(name);
      emit changed();
    });
  }
}

ChartRequest ChartControls::request() const {
  ChartRequest request{chosen_in(kind_),
                       chosen_in(baseline_),
                       chosen_in(metric_) == "kernel" ? Metric::kernel : Metric::total,
                       {},
                       chosen_in(x_)};
  if (at_->count() > 0) request.at = Json::parse(chosen_in(at_));
  for (const auto* action : variants_->actions()) {
    if (action->isChecked() && !hidden_.empty())
      request.variants.push_back(action->data().toString().toStdString());
  }
  return request;
}

}  // namespace gpulab
