#include "course/grading/marking/lateness.hpp"

#include <cmath>

#include "base/translation.hpp"

namespace gpulab {
namespace {

using Days = std::chrono::duration<double, std::chrono::days::period>;

double days_of_extension(const Rules& rules, const Marks& marks) {
  if (!marks.own_deadline) return marks.extension_days.value_or(0);
  Moment own = *marks.own_deadline;
  if (!own.time) own.time = rules.deadline.value().time;
  const double days = Days(time_past(rules.deadline.value(), own)).count();
  if (days < 0)
    throw Error("the extension to {} ends before the deadline, {}.", own.text(),
                rules.deadline.value().text());
  return days;
}

// In whole minutes, so that a student who is just in time is not late by a rounding error.
double days_begun(double days) {
  constexpr double minutes_a_day = 24 * 60;
  return std::max(0.0, std::ceil(std::round(days * minutes_a_day) / minutes_a_day));
}

// How late it is makes no difference.
bool is_flat(const Rules& rules, const Marks& marks, std::optional<double> free_days) {
  const LateRule& rule = *rules.late;
  return rule.per_day.amount == 0 && rule.zero_after.value_or(0) == 0 && rule.grace.count() == 0 &&
         free_days == 0 && !marks.extension_days && !marks.own_deadline;
}

Lateness by_the_clock(const Rules& rules, const Marks& marks, const Moment& handed_in) {
  if (!handed_in.time)
    throw Error("handed_in needs the time of day too, as in {} 14:30.", handed_in.text());
  const double extension = days_of_extension(rules, marks);
  const double past = Days(time_past(*rules.deadline, handed_in)).count() - extension;
  const bool is_in_grace = days_begun(past - Days(rules.late->grace).count()) == 0;
  return {.days = is_in_grace ? 0 : days_begun(past),
          .times =
              extension == 0
                  ? translatable("Handed in {}, due {}.", handed_in.text(), rules.deadline->text())
                  : translatable("Handed in {}, due {} with an extension of {} d.",
                                 handed_in.text(), rules.deadline->text(), points_text(extension))};
}

}  // namespace

Lateness lateness_of(const Rules& rules, Marks marks, const Arrival& arrival,
                     std::optional<double> days_left) {
  if (!rules.late) return {};
  const std::optional<double> free_days = marks.late_days ? marks.late_days : days_left;
  const std::optional<Moment> handed_in = marks.handed_in ? marks.handed_in : arrival.time;
  Lateness lateness;
  try {
    if (!rules.deadline && (marks.handed_in || marks.own_deadline))
      throw Error("a date needs a deadline in rules.yaml.");
    if (rules.deadline && arrival.extended_until && !marks.own_deadline && !marks.extension_days &&
        time_past(*rules.deadline, *arrival.extended_until).count() > 0)
      marks.own_deadline = arrival.extended_until;
    if (marks.days_late) {
      lateness.days = days_begun(*marks.days_late - days_of_extension(rules, marks));
    } else if (handed_in && rules.deadline) {
      lateness = by_the_clock(rules, marks, *handed_in);
      if (arrival.is_flagged && time_past(*rules.deadline, *handed_in).count() < 0)
        lateness.doubt = fmt::format(
            "Canvas calls it late, but handed_in, {}, is before the deadline", handed_in->text());
    } else if (arrival.is_flagged && is_flat(rules, marks, free_days)) {
      lateness = {.days = 1, .is_counted = false};
    } else if (arrival.is_flagged) {
      lateness.unknown = "Canvas calls it late: fill in handed_in or days_late in marks.csv";
    } else if (arrival.needs_time && rules.deadline) {
      lateness.unknown =
          "when it came is not known: name Moodle's worksheet, in English, with --sheet, or fill "
          "in handed_in or days_late in marks.csv";
    }
  } catch (const Error& error) {
    throw Error("{}: {}", marks.place, error.what());
  }
  if (lateness.days > 0 && !free_days)
    lateness.unknown =
        "the late days that are left cannot be told from the earlier labs: fill in late_days in "
        "marks.csv";
  lateness.free_days = std::min(lateness.days, free_days.value_or(0));
  return lateness;
}

double late_penalty(const LateRule& rule, const Lateness& lateness, double earned, double most) {
  const double days = lateness.days - lateness.free_days, all = std::max(0.0, earned);
  if (days <= 0 || !lateness.unknown.empty()) return 0;
  if (rule.zero_after && days > *rule.zero_after) return all;
  const auto points = [&](const Deduction& deduction) {
    const double base = rule.of_score ? all : most;
    return deduction.is_share ? deduction.amount * base : deduction.amount;
  };
  return std::min(all, points(rule.once) + days * points(rule.per_day));
}

}  // namespace gpulab
