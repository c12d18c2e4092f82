#include <rill/viewer/plot/ticks.hpp>

#include <fmt/format.h>

#include <chrono>
#include <cmath>

namespace rill::viewer {
namespace {

using plotting::Interval;

constexpr double minute = 60, hour = 60 * minute, day = 24 * hour, year = 365.2425 * day;

std::chrono::year_month_day date_at(double time) {
  return std::chrono::sys_days(std::chrono::days(static_cast<int>(std::floor(time / day))));
}

double start_of(std::chrono::year_month_day date) {
  return day * static_cast<double>(std::chrono::sys_days(date).time_since_epoch().count());
}

/// 2024-03-31 14:30:05
std::string time_text(double time) {
  const std::chrono::year_month_day date = date_at(time);
  const auto seconds = static_cast<int>(std::floor(time) - start_of(date));
  return fmt::format("{:04}-{:02}-{:02} {:02}:{:02}:{:02}", int{date.year()},
                     unsigned{date.month()}, unsigned{date.day()}, seconds / 3600,
                     seconds / 60 % 60, seconds % 60);
}

// Where the parts of that text end.
constexpr int year_end = 4, month_end = 7, day_end = 10, minute_end = 16, second_end = 19;

Ticks month_ticks(const Interval& interval, int months) {
  Ticks ticks;
  const int first = int{date_at(interval.low).year()} * 12 / months * months;
  for (int month = first; month < 12 * 10'000; month += months) {
    const double time = start_of(std::chrono::year(month / 12) / (month % 12 + 1) / 1);
    if (time > interval.high) break;
    if (time < interval.low) continue;
    ticks.marks.push_back({time, time_text(time).substr(0, months < 12 ? month_end : year_end)});
  }
  return ticks;
}

/// Midnight is labelled with its date. Weeks start on Monday.
Ticks even_ticks(const Interval& interval, double step) {
  const double origin = step > day ? 4 * day : 0;
  Ticks ticks;
  const double first = std::ceil((interval.low - origin) / step);
  for (int count = 0;; ++count) {
    const double time = origin + (first + count) * step;
    if (!(time <= interval.high)) break;
    const std::string text = time_text(time);
    const bool is_midnight = std::fmod(time, day) == 0;
    const int end = step < minute ? second_end : minute_end;
    ticks.marks.push_back({time, is_midnight ? text.substr(0, day_end)
                                             : text.substr(day_end + 1, end - day_end - 1)});
    if (ticks.marks.size() == 1 && !is_midnight) ticks.note = text.substr(0, day_end);
    if (is_midnight) ticks.note.clear();
  }
  return ticks;
}

/// Seconds after the minute in which the interval starts.
Ticks fraction_ticks(const Interval& interval, double shortest) {
  const double origin = std::floor(interval.low / minute) * minute;
  const RoundValues round({interval.low - origin, interval.high - origin}, shortest);
  Ticks ticks{{}, "seconds after " + time_text(origin).substr(0, minute_end)};
  for (const std::int64_t digits : round.multiples) {
    const double seconds = round.value_of(digits);
    ticks.marks.push_back(
        {origin + seconds, fmt::format("{:.{}f}", seconds, std::max(0, -round.exponent))});
  }
  return ticks;
}

}  // namespace

std::optional<Ticks> time_ticks(const Interval& interval, int steps) {
  if (interval.low < start_of(std::chrono::year(0) / 1 / 1) ||
      interval.high >= start_of(std::chrono::year(10'000) / 1 / 1)) {
    return std::nullopt;
  }
  const double shortest = (interval.high - interval.low) / steps;
  if (shortest <= 0.5) return fraction_ticks(interval, shortest);
  for (const double step :
       {1.0,        2.0,         5.0,         10.0,        15.0,    30.0,     minute,   2 * minute,
        5 * minute, 10 * minute, 15 * minute, 30 * minute, hour,    2 * hour, 3 * hour, 6 * hour,
        12 * hour,  day,         2 * day,     4 * day,     7 * day, 14 * day}) {
    if (step >= shortest) return even_ticks(interval, step);
  }
  for (const int months : {1, 2, 3, 6}) {
    if (months * year / 12 >= shortest) return month_ticks(interval, months);
  }
  int years = 1;
  for (int turn = 0; years * year < shortest; ++turn)
    years = turn % 3 == 1 ? years / 2 * 5 : years * 2;
  return month_ticks(interval, 12 * years);
}

}  // namespace rill::viewer
